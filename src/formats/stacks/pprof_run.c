#include "formats/stacks/pprof_run.h"

#include "base/error.h"
#include "base/words.h"
#include "formats/stacks/pprof_frames.h"
#include "formats/stacks/stack_files.h"

#include <math.h>
#include <string.h>

#define NS_PER_S 1e9

/* A server is asked for a profile of a round length, and stops a moment after it. */
#define ROUND_LENGTH_S 5.0
#define LONGEST_STOP_S 0.25

typedef struct {
    const char *name, *unit;
    PfCallTally *column;
    /* Its number of samples is the value of the quantity at @counted_by over @period. */
    size_t counted_by;
    double period; /* NaN if that number is unknown */
} Quantity;

static gboolean name_quantity(const Pprof__Profile *profile, const Pprof__Quantity *stated,
                              Quantity *quantity, GError **error)
{
    quantity->period = NAN;
    quantity->name = pf_pprof_text(profile, stated->name_text, error);
    quantity->unit =
        quantity->name != NULL ? pf_pprof_text(profile, stated->unit_text, error) : NULL;
    return quantity->unit != NULL;
}

/* Returns: whether the two are a pair like "alloc_space" and "alloc_objects", which come from the
 * same samples. */
static gboolean is_size_of(const Quantity *size, const Quantity *objects)
{
    size_t stem = strlen(objects->name) - strlen("objects");

    return g_str_has_suffix(objects->name, "objects") &&
           strncmp(size->name, objects->name, stem) == 0 && strcmp(size->name + stem, "space") == 0;
}

static void find_sample_counts(const Pprof__Profile *profile, const Quantity *period,
                               Quantity *quantities)
{
    for (size_t i = 0; i < profile->n_quantities; i++) {
        for (size_t j = 0; j < profile->n_quantities; j++) {
            const Quantity *other = &quantities[j];
            gboolean is_periodic = profile->period > 1 && strcmp(other->unit, period->unit) == 0;

            if (strcmp(other->name, "samples") == 0 && strcmp(other->unit, "count") == 0) {
                quantities[i].counted_by = j;
                quantities[i].period = 1;
                break;
            }
            if (is_periodic && (i == j || is_size_of(other, &quantities[i]))) {
                quantities[i].counted_by = j;
                quantities[i].period = (double)profile->period;
            }
        }
    }
}

static void add_column(PfCallBuilder *builder, Quantity *quantity, size_t index, guint preference)
{
    PfCallMetric metric = {.native = quantity->name, .preference = preference};
    g_autofree char *numbered = g_strdup_printf("%s (%zu)", quantity->name, index + 1);

    if (quantity->name[0] == '\0' || pf_call_builder_find_column(builder, quantity->name) != NULL)
        metric.native = g_strchug(numbered);
    pf_describe_stack_unit(&metric, quantity->unit);
    if (pf_call_metric_is_time(&metric) &&
        g_ascii_strncasecmp(quantity->name, "cpu", strlen("cpu")) == 0)
        metric.measures = PF_MEASURES_CPU_TIME;
    else if (strcmp(quantity->name, "samples") == 0 && strcmp(metric.unit, "count") == 0)
        metric.measures = PF_MEASURES_SAMPLES;
    quantity->column = pf_call_builder_column(builder, &metric, TRUE);
}

/* The main quantity is the one that the profile names as such, or else the last. */
static gboolean add_columns(const Pprof__Profile *profile, PfCallBuilder *builder,
                            Quantity *quantities, GError **error)
{
    Quantity period = {.unit = ""};
    const char *main_name = pf_pprof_text(profile, profile->main_quantity_text, error);

    if (main_name == NULL || (profile->period_quantity != NULL &&
                              !name_quantity(profile, profile->period_quantity, &period, error)))
        return FALSE;
    for (size_t i = 0; i < profile->n_quantities; i++) {
        if (!name_quantity(profile, profile->quantities[i], &quantities[i], error))
            return FALSE;

        gboolean is_main = main_name[0] != '\0' && strcmp(quantities[i].name, main_name) == 0;
        add_column(builder, &quantities[i], i, 1 + (is_main ? profile->n_quantities : i));
    }
    find_sample_counts(profile, &period, quantities);
    return TRUE;
}

static gboolean check_values(const Pprof__Profile *profile, const Pprof__Sample *sample,
                             gboolean *is_empty, GError **error)
{
    if (sample->n_values != profile->n_quantities)
        return pf_fail(error, "expected %zu values in each sample, found %zu",
                       profile->n_quantities, sample->n_values);
    *is_empty = TRUE;
    for (size_t i = 0; i < sample->n_values; i++) {
        if (sample->values[i] < 0)
            return pf_fail(error, "it has negative values, as a difference of two profiles has; "
                                  "give the two that it was made from, one as the baseline");
        *is_empty &= sample->values[i] == 0;
    }
    return TRUE;
}

static gboolean add_samples(const Pprof__Profile *profile, PfCallBuilder *builder,
                            const Quantity *quantities, GError **error)
{
    g_autoptr(PfPprofFrames) frames = pf_pprof_frames_new(profile, builder, error);

    for (size_t i = 0; frames != NULL && i < profile->n_samples; i++) {
        const Pprof__Sample *sample = profile->samples[i];
        PfCallPlace place = {0};
        gboolean is_empty = FALSE;

        if (!check_values(profile, sample, &is_empty, error))
            return FALSE;
        if (is_empty)
            continue;
        if (!pf_pprof_frames_path(frames, sample, &place.path, error))
            return FALSE;

        guint entry = pf_call_builder_entry(builder, &place);
        for (size_t j = 0; j < sample->n_values; j++) {
            const Quantity *quantity = &quantities[j];
            double count = (double)sample->values[quantity->counted_by] / quantity->period;

            pf_call_builder_add(builder, quantity->column, entry, (double)sample->values[j],
                                count > 0 ? MAX(1, round(count)) : count);
        }
    }
    return frames != NULL;
}

/* A comment of the form "commit: abc123" or "commit=abc123" is metadata of that name. */
static gboolean add_comments(const Pprof__Profile *profile, PfCallRun *run, GError **error)
{
    for (size_t i = 0; i < MIN(profile->n_comments_text, PF_METRIC_LIMIT); i++) {
        const char *comment = pf_pprof_text(profile, profile->comments_text[i], error);
        if (comment == NULL)
            return FALSE;

        g_autofree char *shown = pf_printable_label(comment);
        g_auto(GStrv) halves = g_strsplit_set(shown, ":=", 2);
        PfMetadata item = {.name = "comment", .text = shown, .number = NAN};
        if (g_strv_length(halves) == 2) {
            item.name = g_strstrip(halves[0]);
            item.text = g_strstrip(halves[1]);
        }
        if (strcmp(item.name, "commit") == 0)
            item.role = PF_METADATA_IDENTITY;
        pf_call_run_set_metadata(run, item);
    }
    run->commit = pf_call_run_text(run, "commit");
    return TRUE;
}

static void add_times(const Pprof__Profile *profile, PfCallRun *run)
{
    if (profile->start_ns > 0)
        run->launched_s = (double)profile->start_ns / NS_PER_S;
    if (profile->duration_ns > 0) {
        run->elapsed_s = (double)profile->duration_ns / NS_PER_S;
        run->is_fixed_length = run->elapsed_s >= ROUND_LENGTH_S &&
                               fmod(run->elapsed_s, ROUND_LENGTH_S) <= LONGEST_STOP_S;
    }
}

PfCallRun *pf_pprof_run(const Pprof__Profile *profile, GError **error)
{
    g_autoptr(PfCallBuilder) builder = pf_call_builder_new(0);
    PfCallRun *run = pf_call_builder_run(builder);

    if (profile->n_quantities == 0) {
        pf_fail(error, "it has no sample type, so it is no whole pprof profile");
        return NULL;
    }
    if (!pf_call_builder_check(builder, profile->n_quantities, error))
        return NULL;

    g_autofree Quantity *quantities = g_new0(Quantity, profile->n_quantities);
    run->is_sampled = TRUE;
    add_times(profile, run);
    return add_comments(profile, run, error) && add_columns(profile, builder, quantities, error) &&
                   add_samples(profile, builder, quantities, error)
               ? pf_call_builder_finish(builder)
               : NULL;
}
