#include "kinds/benchmark/model.h"

#include "base/error.h"
#include "base/owned.h"
#include "base/words.h"

#include <math.h>
#include <string.h>

#define LONGEST_REMARK 200
#define MOST_CONDITIONS 32

/* No measurement comes near it, and sums of squares of such values stay finite. */
#define LARGEST_VALUE 1e100

PfBenchmarkSuite *pf_suite_new(PfArena *arena)
{
    PfBenchmarkSuite *self = pf_arena_new0(arena, PfBenchmarkSuite);

    self->arena = arena;
    self->files = pf_arena_list(arena);
    self->benchmarks = pf_arena_list(arena);
    self->names = pf_arena_names(arena);
    self->metrics = pf_arena_names(arena);
    self->units = pf_arena_string_table(arena);
    return self;
}

void pf_suite_begin_file(PfBenchmarkSuite *self, const PfFile *file)
{
    PfBenchmarkFile *added = pf_arena_new0(self->arena, PfBenchmarkFile);

    added->file = file;
    added->launched_s = NAN;
    added->conditions = pf_arena_array(self->arena, sizeof(PfCondition));
    g_ptr_array_add(self->files, added);
}

static guint current_number(const PfBenchmarkSuite *self)
{
    return self->files->len - 1;
}

static PfBenchmarkFile *current_file(const PfBenchmarkSuite *self)
{
    return self->files->pdata[current_number(self)];
}

static const char *copy_remark(PfBenchmarkSuite *self, const char *text)
{
    g_autofree char *valid = g_strstrip(g_utf8_make_valid(text != NULL ? text : "", -1));

    return pf_arena_abridge(self->arena, valid, LONGEST_REMARK);
}

void pf_suite_set_date(PfBenchmarkSuite *self, const char *date)
{
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) moment = date != NULL ? g_date_time_new_from_iso8601(date, utc) : NULL;

    if (moment != NULL)
        current_file(self)->launched_s = (double)g_date_time_to_unix(moment);
}

void pf_suite_set_commit(PfBenchmarkSuite *self, const char *commit)
{
    if (commit != NULL && current_file(self)->commit == NULL)
        current_file(self)->commit = copy_remark(self, commit);
}

void pf_suite_set_program(PfBenchmarkSuite *self, const char *path)
{
    if (path != NULL && current_file(self)->program == NULL)
        current_file(self)->program = copy_remark(self, pf_base_name(path));
}

void pf_suite_set_fault(PfBenchmarkSuite *self, const char *fault)
{
    if (current_file(self)->fault == NULL)
        current_file(self)->fault = copy_remark(self, fault);
}

void pf_suite_add_condition(PfBenchmarkSuite *self, const char *name, const char *value)
{
    GArray *conditions = current_file(self)->conditions;

    if (value == NULL || value[0] == '\0' || conditions->len == MOST_CONDITIONS)
        return;
    for (guint i = 0; i < conditions->len; i++) {
        const PfCondition *known = &g_array_index(conditions, PfCondition, i);

        if (strcmp(known->name, name) == 0 && strcmp(known->value, value) == 0)
            return;
    }
    g_array_append_vals(conditions, &(PfCondition){name, copy_remark(self, value)}, 1);
}

static gboolean check_name(const char *name, GError **error)
{
    if (name[0] == '\0')
        return pf_fail(error, "a benchmark or a metric has no name");
    return strlen(name) <= PF_BENCHMARK_NAME_LIMIT ||
           pf_fail(error, "a name is longer than the limit of %d bytes", PF_BENCHMARK_NAME_LIMIT);
}

static PfBenchmark *add_benchmark(PfBenchmarkSuite *self, const char *name, size_t qualifier_length)
{
    PfBenchmark *benchmark = pf_arena_new0(self->arena, PfBenchmark);

    benchmark->name = benchmark->subject = benchmark->short_name = name;
    benchmark->variant = "";
    if (qualifier_length < strlen(name) && g_utf8_validate(name + qualifier_length, -1, NULL))
        benchmark->short_name += qualifier_length;
    benchmark->program = current_file(self)->program;
    benchmark->series = pf_arena_list(self->arena);
    g_ptr_array_add(self->benchmarks, benchmark);
    return benchmark;
}

PfBenchmark *pf_suite_benchmark(PfBenchmarkSuite *self, const char *name, size_t qualifier_length,
                                GError **error)
{
    if (!check_name(name, error))
        return NULL;

    guint id = pf_names_add(self->names, name);
    if (id >= PF_BENCHMARK_LIMIT) {
        pf_fail(error, "more benchmarks than the limit of %d", PF_BENCHMARK_LIMIT);
        return NULL;
    }
    if (id == self->benchmarks->len)
        return add_benchmark(self, pf_names_get(self->names, id), qualifier_length);

    PfBenchmark *benchmark = self->benchmarks->pdata[id];
    const char *program = current_file(self)->program;
    if (program != NULL && benchmark->program != NULL && strcmp(program, benchmark->program) != 0)
        self->namesake = benchmark;
    return benchmark;
}

PfBenchmark *pf_suite_variant(PfBenchmarkSuite *self, const char *subject, const char *variant,
                              size_t qualifier_length, GError **error)
{
    g_autofree char *name = g_strdup_printf("%s [%s]", subject, variant);
    PfBenchmark *benchmark = pf_suite_benchmark(self, name, qualifier_length, error);

    if (benchmark != NULL && benchmark->subject == benchmark->name) {
        benchmark->subject = pf_arena_own(self->arena, g_utf8_make_valid(subject, -1), g_free);
        benchmark->variant = pf_arena_own(self->arena, g_utf8_make_valid(variant, -1), g_free);
    }
    return benchmark;
}

static const PfBenchmarkUnit *find_unit(PfBenchmarkSuite *self, const char *written, GError **error)
{
    PfBenchmarkUnit *unit = g_hash_table_lookup(self->units, written);

    if (unit != NULL || (written[0] != '\0' && !check_name(written, error)))
        return unit;
    unit = pf_arena_new0(self->arena, PfBenchmarkUnit);
    *unit = pf_benchmark_unit(self->arena, written);
    g_hash_table_insert(self->units, (gpointer)pf_arena_copy(self->arena, written), unit);
    return unit;
}

static gboolean check_room_for_series(PfBenchmarkSuite *self, const PfBenchmark *benchmark,
                                      GError **error)
{
    if (benchmark->series->len == PF_BENCHMARK_METRIC_LIMIT)
        return pf_fail(error, "a benchmark has more metrics than the limit of %d",
                       PF_BENCHMARK_METRIC_LIMIT);
    return ++self->series_count <= PF_BENCHMARK_SERIES_LIMIT ||
           pf_fail(error, "the benchmarks together have more metrics than the limit of %d",
                   PF_BENCHMARK_SERIES_LIMIT);
}

static PfBenchmarkSeries *find_series(PfBenchmarkSuite *self, PfBenchmark *benchmark,
                                      const char *metric, const PfBenchmarkUnit *unit,
                                      GError **error)
{
    PfBenchmarkSeries *series = pf_benchmark_series(benchmark, metric);
    if (series != NULL || !check_name(metric, error))
        return series;

    /* A name that is not UTF-8 is known only in its mended form. */
    const char *mended = pf_names_get(self->metrics, pf_names_add(self->metrics, metric));
    series = pf_benchmark_series(benchmark, mended);
    if (series != NULL || !check_room_for_series(self, benchmark, error))
        return series;

    series = pf_arena_new0(self->arena, PfBenchmarkSeries);
    series->metric = mended;
    series->unit = unit->name;
    series->better = unit->better;
    series->repeats = pf_arena_array(self->arena, sizeof(PfBenchmarkRepeat));
    g_ptr_array_add(benchmark->series, series);
    return series;
}

static gboolean fail_on_unit(const PfBenchmark *benchmark, const PfBenchmarkSeries *series,
                             const char *written, GError **error)
{
    g_autofree char *name = pf_excerpt(benchmark->name, -1);
    g_autofree char *metric = pf_excerpt(series->metric, -1);
    g_autofree char *here = pf_excerpt(written, -1);
    g_autofree char *before = pf_excerpt(series->unit, -1);

    return pf_fail(error, "%s of %s is in %s here, which cannot be compared with its earlier %s",
                   metric, name, here, before);
}

static const PfStatedSpread *convert_spread(PfArena *arena, const PfStatedSpread *given,
                                            double factor)
{
    if (given == NULL)
        return NULL;

    PfStatedSpread *stated = pf_arena_new0(arena, PfStatedSpread);
    *stated = (PfStatedSpread){
        .mean = given->mean * factor,
        .stddev = given->stddev * factor,
        .min = given->min * factor,
        .max = given->max * factor,
        .interquartile_range = given->interquartile_range * factor,
    };
    return stated;
}

static gboolean check_value(PfBenchmarkSuite *self, const PfBenchmarkValue *value,
                            const char *metric, GError **error)
{
    if (fabs(value->value) > LARGEST_VALUE)
        return pf_fail(error, "the value %g is too large to be a measurement", value->value);
    if (value->value < 0 && strcmp(metric, PF_BENCHMARK_TIME) == 0)
        return pf_fail(error, "the time %g is negative", value->value);
    return ++self->value_count <= PF_BENCHMARK_VALUE_LIMIT ||
           pf_fail(error, "more values than the limit of %d", PF_BENCHMARK_VALUE_LIMIT);
}

/* Counts such as allocations seldom vary, and so take one entry for all their repeats. */
static void append_repeat(GArray *repeats, const PfBenchmarkRepeat *repeat)
{
    PfBenchmarkRepeat *last =
        repeats->len > 0 ? &g_array_index(repeats, PfBenchmarkRepeat, repeats->len - 1) : NULL;

    if (last != NULL && last->value == repeat->value && last->file == repeat->file &&
        last->process == repeat->process && last->stated == NULL && repeat->stated == NULL &&
        last->count <= G_MAXUINT - repeat->count)
        last->count += repeat->count;
    else
        g_array_append_vals(repeats, repeat, 1);
}

gboolean pf_suite_add_value(PfBenchmarkSuite *self, PfBenchmark *benchmark,
                            const PfBenchmarkValue *value, GError **error)
{
    if (!isfinite(value->value))
        return TRUE;

    const PfBenchmarkUnit *unit = find_unit(self, value->unit, error);
    if (unit == NULL)
        return FALSE;

    const char *metric = value->metric != NULL ? value->metric : unit->metric;
    PfBenchmarkSeries *series = find_series(self, benchmark, metric, unit, error);
    if (series == NULL || !check_value(self, value, metric, error))
        return FALSE;
    if (series->unit != unit->name && g_ascii_strcasecmp(series->unit, unit->name) != 0)
        return fail_on_unit(benchmark, series, value->unit, error);

    PfBenchmarkRepeat repeat = {
        .value = value->value * unit->factor,
        .stated = convert_spread(self->arena, value->stated, unit->factor),
        .count = MAX(value->count, 1),
        .file = current_number(self),
        .process = value->process,
    };
    append_repeat(series->repeats, &repeat);
    series->is_unordered |= value->count > 0 || value->stated != NULL;
    if (value->better != PF_BETTER_UNKNOWN)
        series->better = value->better;
    series->is_secondary = value->is_secondary;
    series->is_essential = value->is_essential;
    series->is_exact |= value->is_exact;
    return TRUE;
}

static void add_lapse(PfBenchmarkSuite *self, PfBenchmark *benchmark, gboolean is_skip,
                      const char *reason)
{
    if (benchmark->lapses == NULL)
        benchmark->lapses = pf_arena_array(self->arena, sizeof(PfBenchmarkLapse));

    GArray *lapses = benchmark->lapses;
    if (lapses->len > 0) {
        const PfBenchmarkLapse *last = &g_array_index(lapses, PfBenchmarkLapse, lapses->len - 1);

        if (last->file == current_number(self) && (is_skip || !last->is_skip))
            return;
    }

    PfBenchmarkLapse lapse = {
        .file = current_number(self), .is_skip = is_skip, .reason = copy_remark(self, reason)};
    g_array_append_val(lapses, lapse);
}

void pf_suite_add_failure(PfBenchmarkSuite *self, PfBenchmark *benchmark, const char *reason)
{
    add_lapse(self, benchmark, FALSE, reason);
}

void pf_suite_add_skip(PfBenchmarkSuite *self, PfBenchmark *benchmark, const char *reason)
{
    add_lapse(self, benchmark, TRUE, reason);
}

gboolean pf_suite_file_has(const PfBenchmarkSuite *self, const PfBenchmark *benchmark)
{
    for (guint i = 0; i < benchmark->series->len; i++) {
        const GArray *repeats = ((const PfBenchmarkSeries *)benchmark->series->pdata[i])->repeats;

        if (g_array_index(repeats, PfBenchmarkRepeat, repeats->len - 1).file ==
            current_number(self))
            return TRUE;
    }
    return FALSE;
}

const PfBenchmark *pf_suite_find(const PfBenchmarkSuite *self, const char *name)
{
    guint id = 0;

    return pf_names_find(self->names, name, &id) ? self->benchmarks->pdata[id] : NULL;
}

PfBenchmarkSeries *pf_benchmark_series(const PfBenchmark *self, const char *metric)
{
    for (guint i = 0; i < self->series->len; i++) {
        PfBenchmarkSeries *series = self->series->pdata[i];

        if (strcmp(series->metric, metric) == 0)
            return series;
    }
    return NULL;
}

guint pf_suite_night(const PfBenchmarkSuite *self, guint file)
{
    return ((const PfBenchmarkFile *)self->files->pdata[file])->night;
}
