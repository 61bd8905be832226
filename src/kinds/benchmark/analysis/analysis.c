#include "kinds/benchmark/analysis/analysis.h"

#include "base/pattern.h"
#include "base/words.h"
#include "kinds/benchmark/analysis/families.h"
#include "kinds/benchmark/analysis/measurements.h"
#include "kinds/benchmark/analysis/remarks.h"
#include "kinds/benchmark/analysis/watch.h"
#include "report/nights.h"
#include "stats/median.h"

#include <math.h>
#include <string.h>

static void sort_files_into_nights(PfSource *source, const PfBenchmarkSuite *suite)
{
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(PfDatedRun));

    for (guint i = 0; i < suite->files->len; i++) {
        PfBenchmarkFile *file = suite->files->pdata[i];
        PfDatedRun run = {.id = file->file->path,
                          .file = file->file,
                          .launched_s = file->launched_s,
                          .commit = file->commit,
                          .data = file};

        g_array_append_val(runs, run);
    }
    pf_sort_into_nights(source, runs);
    for (guint i = 0; i < runs->len; i++) {
        const PfDatedRun *run = &g_array_index(runs, PfDatedRun, i);

        ((PfBenchmarkFile *)run->data)->night = run->night;
        source->earlier_nights = MAX(source->earlier_nights, run->night);
    }
}

/* Returns: (transfer full) (nullable): NULL if the job does not give @key. */
static GRegex *regex_of(const PfSource *source, const char *key)
{
    const char *pattern = pf_settings_text(source->settings, key);

    return pattern != NULL ? pf_regex_new(pattern, NULL) : NULL;
}

static void set_direction(const PfSource *source, const GPtrArray *benchmarks, const char *key,
                          PfBetter better)
{
    g_autoptr(GRegex) regex = regex_of(source, key);

    for (guint i = 0; regex != NULL && i < benchmarks->len; i++) {
        const PfBenchmark *benchmark = benchmarks->pdata[i];

        for (guint j = 0; j < benchmark->series->len; j++) {
            PfBenchmarkSeries *series = benchmark->series->pdata[j];

            if (pf_regex_matches(regex, series->metric) || pf_regex_matches(regex, series->unit) ||
                (benchmark->series->len == 1 && pf_regex_matches(regex, benchmark->name)))
                series->better = better;
        }
    }
}

/* A benchmark's main series is the one with the lowest rank. */
static int rank_as_main(const PfBenchmarkSeries *series)
{
    if (series->better == PF_BETTER_UNKNOWN)
        return 4;
    if (series->is_secondary)
        return 3;
    if (strcmp(series->metric, PF_BENCHMARK_TIME) == 0)
        return 0;
    return strcmp(series->unit, "ns") == 0 || series->better == PF_BETTER_HIGHER ? 1 : 2;
}

static int compare_as_main(gconstpointer a, gconstpointer b)
{
    return rank_as_main(*(PfBenchmarkSeries *const *)a) -
           rank_as_main(*(PfBenchmarkSeries *const *)b);
}

/* A benchmark that only ever failed gets an empty series of time, which can then be missed. */
static void put_main_series_first(PfArena *arena, PfBenchmark *benchmark)
{
    if (benchmark->series->len == 0) {
        PfBenchmarkSeries *series = pf_arena_new0(arena, PfBenchmarkSeries);

        *series = (PfBenchmarkSeries){.metric = PF_BENCHMARK_TIME,
                                      .unit = "ns",
                                      .better = PF_BETTER_LOWER,
                                      .repeats = pf_arena_array(arena, sizeof(PfBenchmarkRepeat))};
        g_ptr_array_add(benchmark->series, series);
    }
    g_ptr_array_sort(benchmark->series, compare_as_main);
}

static void make_short_names_unique(const GPtrArray *benchmarks)
{
    g_autoptr(GHashTable) owners = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < benchmarks->len; i++) {
        PfBenchmark *benchmark = benchmarks->pdata[i];
        PfBenchmark *owner = g_hash_table_lookup(owners, benchmark->short_name);

        if (owner == NULL) {
            g_hash_table_insert(owners, (gpointer)benchmark->short_name, benchmark);
        } else {
            owner->short_name = owner->name;
            benchmark->short_name = benchmark->name;
        }
    }
}

static gboolean keep_benchmarks(const PfSource *source, GPtrArray *kept, GError **error)
{
    const PfBenchmarkSuite *suite = source->model;
    g_autoptr(GRegex) wanted = regex_of(source, "benchmarks");

    for (guint i = 0; i < suite->benchmarks->len; i++) {
        PfBenchmark *benchmark = suite->benchmarks->pdata[i];

        if (pf_regex_matches(wanted, benchmark->name))
            g_ptr_array_add(kept, benchmark);
    }
    if (kept->len == 0) {
        g_autofree char *example =
            pf_excerpt(((const PfBenchmark *)suite->benchmarks->pdata[0])->name, -1);

        return pf_settings_fail(source->settings, "benchmarks", error,
                                "benchmarks: no name matches; one is %s", example);
    }

    set_direction(source, kept, "lower-is-better", PF_BETTER_LOWER);
    set_direction(source, kept, "higher-is-better", PF_BETTER_HIGHER);
    for (guint i = 0; i < kept->len; i++)
        put_main_series_first(source->arena, kept->pdata[i]);
    make_short_names_unique(kept);
    return TRUE;
}

static gboolean has_values_tonight(const PfBenchmarkSuite *suite, const PfBenchmark *benchmark)
{
    for (guint i = 0; i < benchmark->series->len; i++) {
        const GArray *repeats = ((const PfBenchmarkSeries *)benchmark->series->pdata[i])->repeats;

        for (guint j = repeats->len; j > 0; j--) {
            if (pf_suite_night(suite, g_array_index(repeats, PfBenchmarkRepeat, j - 1).file) == 0)
                return TRUE;
        }
    }
    return FALSE;
}

/* One failure voids tonight's other repeats, which may have done less work. A mere baseline keeps
 * them, so that there is still something to judge against. */
static const PfBenchmarkLapse *find_lapse(const PfSource *source, const PfBenchmark *benchmark,
                                          gboolean has_values)
{
    const PfBenchmarkLapse *skip = NULL;

    for (guint i = 0; benchmark->lapses != NULL && i < benchmark->lapses->len; i++) {
        const PfBenchmarkLapse *lapse = &g_array_index(benchmark->lapses, PfBenchmarkLapse, i);

        if (pf_suite_night(source->model, lapse->file) > 0)
            continue;
        if (!lapse->is_skip)
            return has_values && source->is_only_baseline ? NULL : lapse;
        skip = lapse;
    }
    return has_values ? NULL : skip;
}

static void analyse_tonight(PfSource *source, PfBenchmarkAnalysis *analysis)
{
    for (guint i = 0; i < analysis->kept->len; i++) {
        PfBenchmark *benchmark = analysis->kept->pdata[i];
        gboolean has_values = has_values_tonight(source->model, benchmark);

        benchmark->lapse = find_lapse(source, benchmark, has_values);
        if (benchmark->lapse == NULL && !has_values)
            continue;
        pf_benchmark_watch_tonight(source, benchmark);
        g_ptr_array_add(benchmark->lapse != NULL ? analysis->lapsed : analysis->measured,
                        benchmark);
        analysis->failed += benchmark->lapse != NULL && !benchmark->lapse->is_skip;
    }
}

double pf_benchmark_spread(const PfBenchmarkFigures *figures)
{
    return figures->mean != 0 ? 100 * figures->stddev / fabs(figures->mean) : NAN;
}

static double repeats_of(const PfBenchmarkFigures *figures)
{
    return figures->repeats;
}

static double processes_of(const PfBenchmarkFigures *figures)
{
    return figures->processes;
}

static double usual(const GPtrArray *benchmarks, double (*property)(const PfBenchmarkFigures *))
{
    g_autofree double *values = g_new(double, benchmarks->len);
    size_t count = 0;

    for (guint i = 0; i < benchmarks->len; i++) {
        values[count] = property(&pf_benchmark_main(benchmarks->pdata[i])->tonight);
        count += isfinite(values[count]) ? 1 : 0;
    }
    return pf_median(values, count);
}

/* "Sort/N" is one piece of code at several sizes, while "caseN" may be anything. */
static void name_family(const PfBenchmarkFamily *family)
{
    if (strstr(family->name, "/N") == NULL && strstr(family->name, "size=N") == NULL)
        return;
    for (guint i = 0; i < family->members->len; i++) {
        const GPtrArray *all = g_array_index(family->members, PfFamilyMember, i).benchmark->series;

        for (guint j = 0; j < all->len; j++) {
            PfWatched *watched = ((const PfBenchmarkSeries *)all->pdata[j])->watched;

            if (watched != NULL && watched->family == NULL)
                watched->family = family->name;
        }
    }
}

gboolean pf_benchmark_analyse(PfSource *source, GError **error)
{
    PfBenchmarkSuite *suite = source->model;
    PfBenchmarkAnalysis *analysis = pf_arena_new0(source->arena, PfBenchmarkAnalysis);

    suite->analysis = analysis;
    analysis->kept = pf_arena_list(source->arena);
    analysis->measured = pf_arena_list(source->arena);
    analysis->lapsed = pf_arena_list(source->arena);
    analysis->summaries = pf_arena_list(source->arena);
    if (!keep_benchmarks(source, analysis->kept, error))
        return FALSE;

    sort_files_into_nights(source, suite);
    analyse_tonight(source, analysis);
    analysis->usual_repeats = usual(analysis->measured, repeats_of);
    analysis->usual_processes = usual(analysis->measured, processes_of);
    analysis->usual_spread = usual(analysis->measured, pf_benchmark_spread);
    analysis->families = source->is_only_baseline
                             ? pf_arena_list(source->arena)
                             : pf_benchmark_families(source->arena, analysis->measured);
    for (guint i = 0; i < analysis->families->len; i++)
        name_family(analysis->families->pdata[i]);
    pf_benchmark_measure(source);
    pf_benchmark_remark(source);
    return TRUE;
}
