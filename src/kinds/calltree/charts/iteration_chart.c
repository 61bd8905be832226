#include "kinds/calltree/charts/iteration_chart.h"

#include "report/plot.h"

#include <math.h>
#include <string.h>

#define PLOT_HEIGHT 150
#define MOST_EARLIER_LINES 4U

static gboolean has_series(const PfCallRun *run, const PfCallColumn *column)
{
    for (guint row = 0; column != NULL && row < run->series_rows->len; row++) {
        if (!isnan(column->series[row]))
            return TRUE;
    }
    return FALSE;
}

/* Returns: (nullable): the first column with a series that @measures so. */
static const PfCallColumn *find_column(const PfCallRun *run, PfCallQuantity measures)
{
    for (guint i = 0; i < run->columns->len; i++) {
        const PfCallColumn *column = &g_array_index(run->columns, PfCallColumn, i);

        if (column->metric.measures == measures && has_series(run, column))
            return column;
    }
    return NULL;
}

/* A time series may have metrics of its own. */
static const PfCallColumn *time_column(const PfCallProfile *profile)
{
    return has_series(profile->run, profile->column) ? profile->column
                                                     : find_column(profile->run, PF_MEASURES_TIME);
}

/* Returns: the node whose rows add up to the most. */
static guint longest_loop(const PfCallRun *run, const PfCallColumn *times)
{
    g_autofree double *sums = g_new0(double, run->path_count);
    guint longest = 0;

    for (guint row = 0; row < run->series_rows->len; row++) {
        guint node = g_array_index(run->series_rows, PfSeriesRow, row).node;

        sums[node] += isnan(times->series[row]) ? 0 : times->series[row];
        if (sums[node] > sums[longest])
            longest = node;
    }
    return longest;
}

/* Exclusive times of a profile add up over the paths. Any others stand for a whole loop. */
static void add_points(PfSeries *line, const PfCallRun *run, const PfCallColumn *times)
{
    const PfSeriesRow *rows = (const PfSeriesRow *)run->series_rows->data;
    const PfCallColumn *iterations = find_column(run, PF_MEASURES_ITERATIONS);
    gboolean adds_up = times->stored != NULL && !times->metric.is_inclusive;
    guint loop = longest_loop(run, times);
    guint end = 0;

    for (guint first = 0; first < run->series_rows->len; first = end) {
        double time = 0;
        double count = iterations != NULL ? 0 : 1;

        for (; end < run->series_rows->len && rows[end].at == rows[first].at; end++) {
            if ((adds_up || rows[end].node == loop) && !isnan(times->series[end])) {
                time += times->series[end];
                count += iterations != NULL ? fmax(iterations->series[end], 0) : 0;
            }
        }
        if (time > 0 && count > 0)
            pf_series_add(line, (double)rows[first].at, time / count);
    }
}

static void add_context_line(PfPlot *plot, const char *name, const PfCallProfile *profile,
                             unsigned style)
{
    const PfCallColumn *times = time_column(profile);

    if (times != NULL && strcmp(times->metric.unit, plot->y.unit) == 0)
        add_points(pf_plot_add_series(plot, name, PF_COLOUR_FAINT, PF_SERIES_LINE | style),
                   profile->run, times);
}

void pf_calltree_add_iterations(const PfCallView *view, PfBlock *parent)
{
    const GPtrArray *earlier = view->analysis->earlier;
    const PfSource *baseline = view->source->baseline;
    const PfCallColumn *times = time_column(view->newest);
    if (times == NULL)
        return;

    const char *noun = pf_call_metric_noun(&times->metric);
    PfPlot *plot =
        pf_plot_new(view->arena, pf_arena_printf(view->arena, "The %s of one iteration", noun));
    plot->height = PLOT_HEIGHT;
    plot->x.title = "Iteration";
    plot->x.whole_numbers = TRUE;
    plot->y.title = "Per iteration";
    plot->y.unit = times->metric.unit;
    plot->y.includes_zero = TRUE;
    for (guint i = earlier->len - MIN(earlier->len, MOST_EARLIER_LINES); i < earlier->len; i++)
        add_context_line(plot, "earlier runs", earlier->pdata[i], PF_SERIES_THIN);
    if (baseline != NULL && baseline->failure == NULL)
        add_context_line(plot, baseline->name, pf_call_analysis_of(baseline)->newest,
                         PF_SERIES_DASHED);

    PfSeries *line = pf_plot_add_series(plot, plot->series->len > 0 ? "newest run" : NULL,
                                        PF_COLOUR_ACCENT, PF_SERIES_LINE | PF_SERIES_MARKERS);
    add_points(line, view->newest->run, times);
    if (line->points->len < 2)
        return;
    plot->chart.caption =
        pf_text(view->arena, "Where the profile groups iterations, a point is the "
                             "mean of the group that starts there.");
    pf_add_heading(parent, view->level, "Over the course of the run");
    pf_add_chart(parent, &plot->chart);
}
