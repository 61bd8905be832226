#include "kinds/calltree/charts/iteration_chart.h"

#include "kinds/calltree/analysis/iterations.h"
#include "report/plot.h"

#define PLOT_HEIGHT 150
#define MOST_CHARTS 4U

static void add_curve(PfPlot *plot, const char *name, PfColour colour, unsigned style,
                      const GArray *curve)
{
    PfSeries *line = pf_plot_add_series(plot, name, colour, PF_SERIES_LINE | style);

    for (guint i = 0; i < curve->len; i++) {
        const PfIterationPoint *point = &g_array_index(curve, PfIterationPoint, i);

        pf_series_add(line, (double)point->at, point->value);
    }
}

static void add_context(const PfCallView *view, PfPlot *plot, const PfCallMetric *metric)
{
    const PfSource *baseline = view->source->baseline;
    g_autoptr(GArray) curve = pf_iteration_curve(
        baseline != NULL ? pf_call_analysis_of(baseline)->tonight : view->analysis->earlier,
        metric);

    if (curve->len > 1)
        add_curve(plot, baseline != NULL ? baseline->name : "the latest earlier runs",
                  PF_COLOUR_FAINT, PF_SERIES_DASHED, curve);
}

static void add_chart(const PfCallView *view, const PfCallMetric *metric, GPtrArray *charts)
{
    g_autoptr(GPtrArray) newest = g_ptr_array_new();
    g_ptr_array_add(newest, (gpointer)view->analysis->newest);

    const GPtrArray *runs = view->side->run_count > 0 ? view->analysis->tonight : newest;
    g_autoptr(GArray) curve = pf_iteration_curve(runs, metric);
    if (curve->len < 2)
        return;

    gboolean is_time = pf_call_metric_is_time(metric);
    const char *noun = pf_call_view_text(view, pf_call_metric_noun(metric), PF_LONGEST_IN_SENTENCE);
    PfPlot *plot =
        pf_plot_new(view->arena,
                    pf_arena_printf(view->arena,
                                    is_time ? "The %s of one iteration" : "%s by iteration", noun));

    plot->height = PLOT_HEIGHT;
    plot->x.title = "Iteration";
    plot->x.whole_numbers = TRUE;
    plot->y.title = is_time ? "Per iteration" : noun;
    plot->y.unit = metric->unit;
    plot->y.includes_zero = TRUE;
    if (is_time)
        plot->chart.caption =
            pf_text(view->arena, "Where the profile groups iterations, a point is "
                                 "the mean of the group that starts there.");
    add_context(view, plot, metric);
    add_curve(plot, plot->series->len > 0 ? "tonight" : NULL, PF_COLOUR_ACCENT, PF_SERIES_MARKERS,
              curve);
    g_ptr_array_add(charts, &plot->chart);
}

GPtrArray *pf_calltree_iteration_charts(const PfCallView *view)
{
    const PfCallRun *run = view->analysis->newest->run;
    const PfCallMetric *time = pf_iteration_time(view->analysis->newest);
    GPtrArray *charts = g_ptr_array_new();

    if (time != NULL)
        add_chart(view, time, charts);
    for (guint i = 0; i < run->columns->len && charts->len < MOST_CHARTS; i++) {
        const PfCallColumn *column = &g_array_index(run->columns, PfCallColumn, i);

        if (pf_is_series_of_readings(run, column))
            add_chart(view, &column->metric, charts);
    }
    return charts;
}

void pf_calltree_add_iterations(const PfCallView *view, PfBlock *parent)
{
    g_autoptr(GPtrArray) charts = pf_calltree_iteration_charts(view);
    if (charts->len == 0)
        return;

    pf_add_heading(parent, view->level, "Over the course of the run");

    PfBlock *place = charts->len > 1 ? pf_add_grid(parent, 2) : parent;
    for (guint i = 0; i < charts->len; i++)
        pf_add_chart(place, charts->pdata[i]);
}
