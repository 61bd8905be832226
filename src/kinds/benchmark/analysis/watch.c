#include "kinds/benchmark/analysis/watch.h"

#include "kinds/benchmark/analysis/analysis.h"
#include "kinds/benchmark/analysis/figures.h"

#include <math.h>
#include <string.h>

/* Fewer bytes for each call than any object has are the harness's own, spread over all calls. */
#define SMALLEST_OBJECT_BYTES 8

/* Returns: whether it is the bytes allocated by each call, and not a size that was asked for. */
static gboolean is_allocated_memory(const PfBenchmarkSeries *series)
{
    return strcmp(series->metric, PF_BENCHMARK_BYTES) == 0 && strcmp(series->unit, "bytes") == 0 &&
           !series->is_essential;
}

static PfWatchRule rule_of(const PfBenchmark *benchmark, const PfBenchmarkSeries *series,
                           double value)
{
    if (series->better == PF_BETTER_UNKNOWN)
        return PF_WATCH_NEVER;
    if (series == pf_benchmark_main(benchmark))
        return PF_WATCH_BY_DEFAULT;
    if (is_allocated_memory(series) && value > 0 && value < SMALLEST_OBJECT_BYTES)
        return PF_WATCH_NEVER;
    return series->is_secondary ? PF_WATCH_ON_REQUEST : PF_WATCH_BY_DEFAULT;
}

/* An average of a thousandth of a byte is no allocation, and twice that is no regression. */
static void drop_fractions_of_a_byte(GArray *replicates, PfBenchmarkFigures *figures)
{
    if (figures->figure >= 1 || isnan(figures->figure))
        return;
    for (guint i = 0; i < replicates->len; i++)
        g_array_index(replicates, PfReplicate, i).value = 0;
    figures->figure = 0;
}

/* Without a @side the series has no value. */
static PfWatched *watch_series(PfSource *source, const PfBenchmarkSide *side,
                               const PfBenchmark *benchmark, const PfBenchmarkSeries *series,
                               GPtrArray *list, PfBenchmarkFigures *figures)
{
    PfWatched *watched = pf_watch(source->arena, list, benchmark->subject, benchmark->variant,
                                  series->metric, NAN, series->unit);
    gboolean is_main = series == pf_benchmark_main(benchmark);
    gboolean is_exact = series->is_exact || is_allocated_memory(series) ||
                        strcmp(series->metric, PF_BENCHMARK_ALLOCATIONS) == 0;

    *figures = side != NULL ? pf_benchmark_figures(side, series, watched->replicates)
                            : pf_benchmark_no_figures();
    if (is_allocated_memory(series))
        drop_fractions_of_a_byte(watched->replicates, figures);

    watched->value = figures->figure;
    watched->shown_subject = benchmark->short_name;
    watched->shown_metric = is_allocated_memory(series) ? "allocated memory" : series->metric;
    watched->culprit = benchmark->subject;
    watched->location = benchmark->location;
    watched->rule = rule_of(benchmark, series, watched->value);
    watched->lower_is_worse = series->better == PF_BETTER_HIGHER;
    watched->must_persist = is_main || series->is_essential;
    watched->shares_process = figures->processes == 1;
    if (watched->shares_process && is_exact && figures->min == figures->max) {
        /* An exact figure has no noise between processes to understate. */
        g_array_set_size(watched->replicates, 1);
        watched->shares_process = FALSE;
    }
    return watched;
}

void pf_benchmark_watch_tonight(PfSource *source, PfBenchmark *benchmark)
{
    PfBenchmarkSide tonight = {.suite = source->model};

    for (guint i = 0; i < benchmark->series->len; i++) {
        PfBenchmarkSeries *series = benchmark->series->pdata[i];

        series->watched = watch_series(source, benchmark->lapse == NULL ? &tonight : NULL,
                                       benchmark, series, source->watched, &series->tonight);
        if (i > 0 && isnan(series->tonight.figure)) {
            g_ptr_array_remove_index(source->watched, source->watched->len - 1);
            series->watched = NULL;
        }
    }
}

void pf_benchmark_watch_nights(PfSource *source, guint newest, guint oldest, GPtrArray *list)
{
    const PfBenchmarkSuite *suite = source->model;
    PfBenchmarkSide side = {.suite = suite, .newest = newest, .oldest = oldest};

    for (guint i = 0; i < suite->analysis->kept->len; i++) {
        const PfBenchmark *benchmark = suite->analysis->kept->pdata[i];

        for (guint j = 0; j < benchmark->series->len; j++) {
            PfBenchmarkFigures figures;

            watch_series(source, &side, benchmark, benchmark->series->pdata[j], list, &figures);
            if (figures.processes == 0)
                g_ptr_array_remove_index(list, list->len - 1);
        }
    }
}
