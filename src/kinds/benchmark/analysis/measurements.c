#include "kinds/benchmark/analysis/measurements.h"

#include "kinds/benchmark/analysis/analysis.h"
#include "report/check.h"

#include <math.h>
#include <string.h>

/* Not a name that a tool gives to a benchmark. */
#define WHOLE_SUITE "(all)"

/* What is shared by all series of one metric. */
typedef struct {
    const char *median, *mean, *stddev, *min, *max;
    PfMetricSummary *summary;
    double sum_of_logs;
} Metric;

static Metric *find_metric(PfSource *source, GHashTable *metrics, const PfBenchmarkSeries *series)
{
    Metric *metric = g_hash_table_lookup(metrics, series->metric);
    PfArena *arena = source->arena;
    if (metric != NULL)
        return metric;

    metric = g_new(Metric, 1);
    *metric = (Metric){
        .median = pf_arena_printf(arena, "%s_median", series->metric),
        .mean = pf_arena_printf(arena, "%s_mean", series->metric),
        .stddev = pf_arena_printf(arena, "%s_stddev", series->metric),
        .min = pf_arena_printf(arena, "%s_min", series->metric),
        .max = pf_arena_printf(arena, "%s_max", series->metric),
        .summary = pf_arena_new0(arena, PfMetricSummary),
    };
    *metric->summary = (PfMetricSummary){
        .metric = series->metric, .unit = series->unit, .geometric_mean = NAN, .mean_change = NAN};
    g_ptr_array_add(((PfBenchmarkSuite *)source->model)->analysis->summaries, metric->summary);
    g_hash_table_insert(metrics, (gpointer)series->metric, metric);
    return metric;
}

/* A benchmark's own metric keeps its name, even one such as "time_mean". */
static void measure_statistic(PfSource *source, const PfBenchmark *benchmark, const char *name,
                              double value, const char *unit)
{
    if (pf_benchmark_series(benchmark, name) == NULL)
        pf_measure(source, benchmark->subject, benchmark->variant, name, value, unit);
}

static void measure_series(PfSource *source, const PfBenchmark *benchmark,
                           const PfBenchmarkSeries *series, Metric *metric)
{
    const PfBenchmarkFigures *figures = &series->tonight;
    gboolean is_main = series == pf_benchmark_main(benchmark);

    pf_measure(source, benchmark->subject, benchmark->variant, series->metric, figures->figure,
               series->unit);
    if (is_main || figures->stddev > 0 || figures->mean != figures->figure) {
        measure_statistic(source, benchmark, metric->mean, figures->mean, series->unit);
        measure_statistic(source, benchmark, metric->stddev, figures->stddev, series->unit);
    }
    if (is_main) {
        measure_statistic(source, benchmark, metric->median, figures->median, series->unit);
        measure_statistic(source, benchmark, metric->min, figures->min, series->unit);
        measure_statistic(source, benchmark, metric->max, figures->max, series->unit);
        measure_statistic(source, benchmark, "repeats", figures->repeats, "count");
    }

    metric->summary->leads |= is_main;
    if (figures->figure > 0 && strcmp(series->unit, metric->summary->unit) == 0) {
        metric->summary->count++;
        metric->sum_of_logs += log(figures->figure);
    }
}

/* A limit on a benchmark that failed must fail too. */
static void declare_gaps(PfSource *source, const PfBenchmarkAnalysis *analysis)
{
    for (guint i = 0; i < analysis->lapsed->len; i++) {
        const PfBenchmark *benchmark = analysis->lapsed->pdata[i];

        for (guint j = 0; j < benchmark->series->len; j++) {
            const PfBenchmarkSeries *series = benchmark->series->pdata[j];

            if (!benchmark->lapse->is_skip)
                pf_measure_gap(source, benchmark->subject, benchmark->variant, series->metric,
                               series->unit);
        }
        pf_measure(source, benchmark->subject, benchmark->variant,
                   benchmark->lapse->is_skip ? "skipped" : "failed", 1, "count");
    }
}

static void measure_suite(PfSource *source, const PfBenchmarkAnalysis *analysis,
                          GHashTable *metrics)
{
    pf_measure(source, WHOLE_SUITE, "", "benchmarks", analysis->measured->len, "count");
    pf_measure(source, WHOLE_SUITE, "", "failed", analysis->failed, "count");
    pf_measure(source, WHOLE_SUITE, "", "skipped", analysis->lapsed->len - analysis->failed,
               "count");
    for (guint i = 0; i < analysis->summaries->len; i++) {
        PfMetricSummary *summary = analysis->summaries->pdata[i];
        const Metric *metric = g_hash_table_lookup(metrics, summary->metric);

        if (summary->count > 0)
            summary->geometric_mean = exp(metric->sum_of_logs / summary->count);
        if (summary->leads)
            pf_measure(source, WHOLE_SUITE, "",
                       pf_arena_printf(source->arena, "%s_geomean", summary->metric),
                       summary->geometric_mean, summary->unit);
    }
}

void pf_benchmark_measure(PfSource *source)
{
    const PfBenchmarkAnalysis *analysis = ((const PfBenchmarkSuite *)source->model)->analysis;
    g_autoptr(GHashTable) metrics = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);

    for (guint i = 0; i < analysis->measured->len; i++) {
        const PfBenchmark *benchmark = analysis->measured->pdata[i];

        for (guint j = 0; j < benchmark->series->len; j++) {
            const PfBenchmarkSeries *series = benchmark->series->pdata[j];

            if (series->tonight.processes > 0)
                measure_series(source, benchmark, series, find_metric(source, metrics, series));
        }
    }
    declare_gaps(source, analysis);
    measure_suite(source, analysis, metrics);
}

void pf_benchmark_measure_changes(PfSource *source)
{
    const PfBenchmarkAnalysis *analysis = ((const PfBenchmarkSuite *)source->model)->analysis;
    g_autofree double *sums_of_logs = g_new0(double, analysis->summaries->len);
    g_autoptr(PfNames) metrics = pf_names_new();

    for (guint i = 0; i < analysis->summaries->len; i++)
        pf_names_add(metrics, ((const PfMetricSummary *)analysis->summaries->pdata[i])->metric);
    for (guint i = 0; i < analysis->measured->len; i++) {
        const PfBenchmarkSeries *series = pf_benchmark_main(analysis->measured->pdata[i]);
        const PfCheck *check = series->watched->check;
        double logarithm = check != NULL ? log1p(check->change / 100) : NAN;
        guint id = 0;

        if (isfinite(logarithm) && pf_names_find(metrics, series->metric, &id)) {
            ((PfMetricSummary *)analysis->summaries->pdata[id])->changes++;
            sums_of_logs[id] += logarithm;
        }
    }
    for (guint i = 0; i < analysis->summaries->len; i++) {
        PfMetricSummary *summary = analysis->summaries->pdata[i];
        if (summary->changes == 0)
            continue;

        summary->mean_change = 100 * expm1(sums_of_logs[i] / summary->changes);
        pf_measure(source, WHOLE_SUITE, "",
                   pf_arena_printf(source->arena, "%s_geomean_change_percent", summary->metric),
                   summary->mean_change, "%");
    }
}
