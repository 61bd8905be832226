#include "kinds/benchmark/charts/comparisons.h"

#include "report/change_forest.h"
#include "report/forest.h"
#include "report/pieces.h"

#include <math.h>
#include <string.h>

#define MOST_MEANS 3

/* A change from 0 has no percentage. */
static void spell_out_changes_from_zero(PfBars *chart, const GPtrArray *checks)
{
    for (guint i = 0; i < chart->rows->len; i++) {
        const PfCheck *check = checks->pdata[i];

        if (check->before == 0 && isnan(check->change))
            ((PfBar *)chart->rows->pdata[i])->figure = pf_arena_printf(
                chart->chart.arena, "0 to %s", pf_quantity(check->after, check->unit).text);
    }
}

static int compare_improvements_last(gconstpointer a, gconstpointer b)
{
    return ((*(const PfCheck *const *)a)->outcome == PF_OUTCOME_IMPROVEMENT) -
           ((*(const PfCheck *const *)b)->outcome == PF_OUTCOME_IMPROVEMENT);
}

PfBars *pf_benchmark_forest(const PfBenchmarkView *view, size_t rows)
{
    const GPtrArray *summaries = view->analysis->summaries;
    size_t means = 0;

    if (view->changes->len == 0)
        return NULL;

    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    for (guint i = 0; i < MIN(view->changes->len, rows); i++)
        g_ptr_array_add(shown, view->changes->pdata[i]);
    g_ptr_array_sort(shown, compare_improvements_last);

    PfBars *chart = pf_change_forest(view->arena, "Change of each benchmark", shown, rows);
    spell_out_changes_from_zero(chart, shown);
    chart->chart.caption = pf_text(view->arena, "Worst first, each with its 95%% interval. A "
                                                "regression needs both evidence and size.");
    pf_text_append_shown(chart->chart.caption, chart->rows->len, view->changes->len, "benchmarks");
    for (guint i = 0; i < summaries->len && means < MOST_MEANS; i++) {
        const PfMetricSummary *summary = summaries->pdata[i];

        if (summary->changes > 1) {
            pf_change_forest_add_mean(chart, summary->metric, summary->changes,
                                      summary->mean_change);
            means++;
        }
    }
    return chart;
}

static void add_dots(PfBar *row, const GArray *replicates)
{
    g_autofree double *values = g_new(double, replicates->len);

    for (guint i = 0; i < replicates->len; i++)
        values[i] = g_array_index(replicates, PfReplicate, i).value;
    pf_forest_add_dots(row, values, replicates->len);
}

static void add_row(const PfBenchmarkView *view, PfBars *chart, const PfBenchmark *benchmark)
{
    const PfBenchmarkSeries *series = pf_benchmark_main(benchmark);
    PfBar *row = pf_bars_add(chart, benchmark->short_name);

    row->figure =
        pf_arena_copy(view->arena, pf_quantity(series->tonight.figure, series->unit).text);
    row->tooltip = pf_arena_printf(view->arena, "%s: %s", benchmark->name, row->figure);
    row->estimate = series->tonight.figure;
    row->colour = view->colour;
    if (series->tonight.repeats > 1) {
        row->low = series->tonight.lower_quartile;
        row->high = series->tonight.upper_quartile;
    }
    add_dots(row, series->watched->replicates);
}

static void cut_off_outliers(PfBars *chart, double highest)
{
    for (guint i = 0; highest > 0 && i < chart->rows->len; i++) {
        const GArray *dots = ((const PfBar *)chart->rows->pdata[i])->replicates;

        for (guint j = 0; j < dots->len; j++) {
            if (g_array_index(dots, double, j) > highest)
                chart->axis.max = highest;
        }
    }
}

static void explain(PfBars *chart, const PfBenchmarkView *view, size_t count)
{
    const PfBenchmarkAnalysis *analysis = view->analysis;
    gboolean has_dots = FALSE;

    for (guint i = 0; i < chart->rows->len; i++)
        has_dots |= ((const PfBar *)chart->rows->pdata[i])->replicates->len > 0;

    PfText *caption = pf_text(view->arena, "%s",
                              has_dots ? "The median, the middle half, and each "
                                       : "One figure for each benchmark");
    if (has_dots)
        pf_text_append(caption, "%s", analysis->usual_processes > 1 ? "run" : "repeat");
    pf_text_append(caption, "%s.",
                   chart->axis.scale == PF_SCALE_LOG ? ", on a logarithmic axis" : "");
    if (view->ranked->len > view->top)
        pf_text_append(caption, " The costliest come first.");
    pf_text_append_shown(caption, chart->rows->len, count, "benchmarks");
    chart->chart.caption = caption;
}

PfBars *pf_benchmark_dots(const PfBenchmarkView *view, const PfMetricSummary *summary, size_t rows)
{
    const char *title = pf_benchmark_title(view->arena, summary->metric);
    PfBars *chart =
        pf_bars_new(view->arena, pf_arena_printf(view->arena, "%s of each benchmark", title));
    double least = INFINITY;
    double most = -INFINITY;
    double highest = -INFINITY;
    size_t count = 0;

    for (guint i = 0; i < view->ranked->len; i++) {
        const PfBenchmarkSeries *series = pf_benchmark_main(view->ranked->pdata[i]);

        if (strcmp(series->metric, summary->metric) != 0 ||
            strcmp(series->unit, summary->unit) != 0 || ++count > rows)
            continue;
        add_row(view, chart, view->ranked->pdata[i]);
        least = fmin(least, series->tonight.figure);
        most = fmax(most, series->tonight.figure);
        highest = fmax(highest, pf_benchmark_highest_drawn(series));
    }
    chart->axis.title = strcmp(summary->metric, summary->unit) != 0 ? title : NULL;
    chart->axis.unit = summary->unit;
    if (pf_spans_decades(least, most)) {
        chart->axis.scale = PF_SCALE_LOG;
    } else {
        chart->axis.includes_zero = TRUE;
        cut_off_outliers(chart, highest);
    }
    explain(chart, view, count);
    return count > 0 ? chart : NULL;
}
