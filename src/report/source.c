#include "report/source.h"

#include "base/owned.h"

#include <fnmatch.h>
#include <math.h>

PfSource *pf_source_new(const PfSettings *settings, const PfFormat *format)
{
    PfSource *self = g_new0(PfSource, 1);

    self->arena = pf_arena_new();
    self->name = settings->name;
    self->settings = settings;
    self->format = format;
    self->files = pf_file_list_new();
    self->skipped = pf_arena_array(self->arena, sizeof(PfSkippedFile));
    self->warnings = pf_arena_list(self->arena);
    self->measurements = pf_arena_array(self->arena, sizeof(PfMeasurement));
    self->gaps = pf_arena_array(self->arena, sizeof(PfMeasurement));
    self->watched = pf_arena_list(self->arena);
    self->unlisted = pf_arena_array(self->arena, sizeof(PfMeasurement));
    self->conditions = pf_arena_array(self->arena, sizeof(PfCondition));
    self->tonight_contexts = pf_arena_string_table(self->arena);
    self->checks = pf_arena_list(self->arena);
    self->unjudged = pf_arena_list(self->arena);
    return self;
}

PfSource *pf_source_new_part(const PfSource *whole, const char *value)
{
    PfSource *self = pf_source_new(whole->settings, whole->format);
    g_autofree char *valid = g_utf8_make_valid(value, -1);

    self->split_value = pf_arena_copy(self->arena, valid);
    self->name = pf_arena_printf(self->arena, "%s/%s", whole->name, valid);
    return self;
}

void pf_source_free(PfSource *self)
{
    if (self == NULL)
        return;
    g_ptr_array_unref(self->files);
    pf_arena_free(self->arena);
    g_free(self);
}

void pf_source_warn(PfSource *self, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_ptr_array_add(self->warnings,
                    pf_arena_own(self->arena, g_strdup_vprintf(format, arguments), g_free));
    va_end(arguments);
}

void pf_source_unjudged(PfSource *self, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_ptr_array_add(self->unjudged,
                    pf_arena_own(self->arena, g_strdup_vprintf(format, arguments), g_free));
    va_end(arguments);
}

void pf_source_add_condition(PfSource *self, const char *name, const char *value)
{
    if (value != NULL && value[0] != '\0')
        g_array_append_vals(self->conditions, &(PfCondition){name, value}, 1);
}

void pf_source_skip_file(PfSource *self, guint index, const char *reason)
{
    const PfFile *file = self->files->pdata[index];

    if (reason != NULL) {
        PfSkippedFile skipped = {pf_arena_copy(self->arena, file->path),
                                 pf_arena_copy(self->arena, reason)};
        g_array_append_val(self->skipped, skipped);
    }
    g_ptr_array_remove_index(self->files, index);
}

gint64 pf_source_bytes(const PfSource *self)
{
    gint64 total = 0;

    for (guint i = 0; self->failure == NULL && i < self->files->len; i++)
        total += ((const PfFile *)self->files->pdata[i])->size;
    return total;
}

void pf_source_fail(PfSource *self, const char *reason)
{
    self->failure = pf_arena_copy(self->arena, reason);
    g_array_set_size(self->measurements, 0);
    g_array_set_size(self->gaps, 0);
    g_array_set_size(self->unlisted, 0);
    g_ptr_array_set_size(self->watched, 0);
}

void pf_measure(PfSource *self, const char *subject, const char *context, const char *metric,
                double value, const char *unit)
{
    PfMeasurement measurement = {subject, context, metric, unit, value};

    if (isfinite(value))
        g_array_append_val(self->measurements, measurement);
}

void pf_measure_gap(PfSource *self, const char *subject, const char *context, const char *metric,
                    const char *unit)
{
    PfMeasurement gap = {subject, context, metric, unit, NAN};

    g_array_append_val(self->gaps, gap);
}

gboolean pf_source_compares_earlier_runs(const PfSource *self)
{
    const char *baseline = pf_settings_text(self->settings, "baseline");

    return baseline != NULL && g_ascii_strcasecmp(baseline, "earlier-runs") == 0;
}

static gboolean is_unwatched(const PfSource *self, const PfWatched *watched)
{
    if (!pf_settings_has(self->settings, "unwatch"))
        return FALSE;

    g_autofree const char **patterns = pf_settings_all(self->settings, "unwatch");
    for (const char **pattern = patterns; *pattern != NULL; pattern++) {
        if (strcmp(*pattern, watched->subject) == 0 || fnmatch(*pattern, watched->subject, 0) == 0)
            return TRUE;
    }
    return FALSE;
}

gboolean pf_source_watches(const PfSource *self, const PfWatched *watched)
{
    const char *wanted = pf_settings_text(self->settings, "watch");

    if (!watched->counts_work && is_unwatched(self, watched))
        return FALSE;
    if (wanted == NULL || watched->rule == PF_WATCH_NEVER || watched->counts_work)
        return watched->rule == PF_WATCH_BY_DEFAULT;

    g_auto(GStrv) patterns = g_strsplit_set(wanted, " ,\t", -1);
    for (char **pattern = patterns; *pattern != NULL; pattern++) {
        if (fnmatch(*pattern, watched->metric, FNM_CASEFOLD) == 0)
            return TRUE;
    }
    return FALSE;
}
