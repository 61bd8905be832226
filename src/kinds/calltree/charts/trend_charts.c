#include "kinds/calltree/charts/trend_charts.h"

#include "kinds/calltree/analysis/likeness.h"
#include "kinds/calltree/analysis/watch.h"
#include "report/pieces.h"
#include "report/plot.h"

#include <math.h>

#define PLOT_HEIGHT 170
#define MOST_TOOLTIPS 100U

static const char *column_name(const PfCallView *view, guint column)
{
    if (column >= PF_TREND_REST)
        return column == PF_TREND_REST ? "all others" : "total";
    return pf_call_view_text(view, pf_call_view_region(view, column)->name, PF_LONGEST_IN_SENTENCE);
}

static gboolean has_column(const PfCallView *view, guint column)
{
    if (column == PF_TREND_REST)
        return view->index->region_count > MIN(view->regions->len, PF_FOLLOWED_REGIONS);
    return column == PF_TREND_TOTAL || column < view->regions->len;
}

static double launch_of(const GArray *points, guint index)
{
    return pf_trend_point(points, index)->profile->run->launched_s;
}

/* Runs are placed by date if they have dates that rise, over more than one night. */
static gboolean has_dates(const GArray *points)
{
    for (guint i = 1; i < points->len; i++) {
        if (!(launch_of(points, i) >= launch_of(points, i - 1)))
            return FALSE;
    }
    return launch_of(points, points->len - 1) > launch_of(points, 0) &&
           pf_trend_point(points, 0)->profile->night > 0;
}

static PfPlot *new_plot(const PfCallView *view, const char *title, const char *adjective)
{
    PfPlot *plot = pf_plot_new(view->arena, title);

    plot->height = PLOT_HEIGHT;
    plot->y.title = pf_arena_printf(view->arena, "%s %s", adjective, view->noun);
    plot->y.unit = view->unit;
    return plot;
}

static void set_run_axis(PfPlot *plot, gboolean is_by_date)
{
    plot->x.title = is_by_date ? "Launch date" : "Run";
    plot->x.scale = is_by_date ? PF_SCALE_DATE : PF_SCALE_LINEAR;
    plot->x.whole_numbers = !is_by_date;
}

static PfPlot *plot_total(const PfCallView *view, const GArray *points, const double *xs)
{
    const PfCheck *check = pf_run_series(view->source, "total")->check;
    PfPlot *plot = new_plot(view, "The total, run by run", "Total");
    PfSeries *line =
        pf_plot_add_series(plot, NULL, PF_COLOUR_MUTED, PF_SERIES_LINE | PF_SERIES_MARKERS);
    PfSeries *tonight = pf_plot_add_series(plot, NULL, PF_COLOUR_ACCENT, PF_SERIES_MARKERS);

    for (guint i = 0; i < points->len; i++) {
        const PfCallProfile *profile = pf_trend_point(points, i)->profile;
        PfPoint *drawn = pf_series_add(line, xs[i], profile->total);

        if (points->len <= MOST_TOOLTIPS)
            drawn->tooltip =
                pf_arena_printf(view->arena, "%s: %s", pf_call_view_run(view, profile->run),
                                pf_quantity(drawn->y, view->unit).text);
        if (profile->night == 0 && points->len - i <= MOST_TOOLTIPS)
            pf_series_add(tonight, xs[i], profile->total)->label =
                i + 1 == points->len ? pf_call_view_run(view, profile->run) : NULL;
    }
    if (check != NULL && !isnan(check->before))
        pf_axis_add_guide(&plot->y, check->before, NAN, pf_check_against(check), PF_COLOUR_MUTED);
    plot->chart.caption = pf_text(view->arena, "The %s runs like the newest; tonight's are marked.",
                                  pf_count(points->len).text);
    return plot;
}

static PfPlot *plot_regions(const PfCallView *view, const GArray *points, const double *xs,
                            const char *against)
{
    PfPlot *plot =
        new_plot(view, pf_arena_printf(view->arena, "The costliest %ss%s", view->thing, against),
                 "Exclusive");

    plot->y.includes_zero = TRUE;
    for (guint column = 0; column <= PF_TREND_REST; column++) {
        if (!has_column(view, column))
            continue;

        PfColour colour = column < PF_TREND_REST ? view->colours[column] : PF_COLOUR_FAINT;
        PfSeries *area =
            pf_plot_add_series(plot, column_name(view, column), colour, PF_SERIES_STACKED);
        for (guint i = 0; i < points->len; i++)
            pf_series_add(area, xs[i], MAX(pf_trend_point(points, i)->values[column], 0));
    }
    return plot;
}

static void add_step_row(const PfCallView *view, PfTable *table, const PfTrendStep *step)
{
    PfTableRow *row = pf_table_add_row(table);
    const char *date = pf_call_view_date(view, step->first_after->run->launched_s);

    pf_cell_name(row, column_name(view, step->column), NULL);
    pf_cell_text(row, date != NULL ? date : "–");
    pf_cell_name(row, pf_call_view_run(view, step->last_before->run), NULL);
    pf_cell_name(row, pf_call_view_run(view, step->first_after->run), NULL);
    pf_cell_quantity(row, step->before, view->unit);
    pf_cell_quantity(row, step->after, view->unit);
}

static void add_steps(const PfCallView *view, const GArray *points, PfBlock *parent)
{
    static const PfColumn columns[] = {
        {"Name", PF_COLUMN_NAME},
        {"Date", PF_COLUMN_TEXT},
        {"Last before", PF_COLUMN_NAME},
        {"First after", PF_COLUMN_NAME},
        {"Before", PF_COLUMN_NUMBER},
        {"After", PF_COLUMN_NUMBER},
        {NULL},
    };
    g_autoptr(GArray) steps = pf_trend_steps(points);
    PfTable *table = pf_table_new(view->arena, "Lasting steps");

    pf_table_add_columns(table, columns);
    for (guint i = 0; i < steps->len; i++) {
        const PfTrendStep *step = &g_array_index(steps, PfTrendStep, i);

        if (has_column(view, step->column))
            add_step_row(view, table, step);
    }
    table->caption = pf_text(view->arena,
                             "Each %s's latest change of level, and the nights on either side of "
                             "it. `baseline = earlier-runs` would judge them.",
                             view->thing);
    if (table->rows->len > 0)
        pf_add_table(parent, table);
}

/* Where a source is judged, its findings date the steps. */
static gboolean is_judged(const PfSource *source)
{
    for (guint i = 0; i < source->watched->len; i++) {
        if (((const PfWatched *)source->watched->pdata[i])->check != NULL)
            return TRUE;
    }
    return FALSE;
}

static void add_trend(const PfCallView *view, PfBlock *parent)
{
    g_autoptr(GArray) points = pf_trend_by_run(view->analysis, view->regions);
    g_autofree double *xs = g_new(double, points->len);
    gboolean is_by_date = has_dates(points);

    for (guint i = 0; i < points->len; i++)
        xs[i] = is_by_date ? launch_of(points, i) : i + 1;

    PfPlot *total = plot_total(view, points, xs);
    PfPlot *regions = plot_regions(view, points, xs, ", run by run");
    PfBlock *grid = pf_add_grid(parent, 2);
    set_run_axis(total, is_by_date);
    set_run_axis(regions, is_by_date);
    pf_add_chart(grid, &total->chart);
    pf_add_chart(grid, &regions->chart);
    if (!is_judged(view->source))
        add_steps(view, points, parent);
}

/* Returns: " with size 30" if the setup of @profile is not the newest run's; otherwise "". */
static const char *other_setup(const PfCallView *view, const PfCallProfile *profile)
{
    const char *name = pf_scaling_difference(profile, view->analysis->newest);
    if (name == NULL)
        return "";

    const char *value = pf_call_run_text(profile->run, name);
    return pf_call_view_text(view,
                             pf_arena_printf(view->arena, " with%s %s%s%s", value[0] ? "" : "out",
                                             name, value[0] ? " " : "", value),
                             PF_LONGEST_IN_SENTENCE);
}

gboolean pf_calltree_tell_scaling(const PfCallView *view, PfText *text)
{
    g_autoptr(GArray) points = pf_trend_by_rank_count(view->analysis, view->regions);
    if (points->len < 2)
        return FALSE;

    const PfTrendPoint *lowest = pf_trend_point(points, 0);
    const PfTrendPoint *highest = pf_trend_point(points, points->len - 1);
    pf_text_append(text, "From %s to %s ranks%s, the %s per rank goes from %s to *%s*.",
                   pf_count(lowest->profile->ranks).text, pf_count(highest->profile->ranks).text,
                   other_setup(view, lowest->profile), view->noun,
                   pf_quantity(lowest->values[PF_TREND_TOTAL], view->unit).text,
                   pf_quantity(highest->values[PF_TREND_TOTAL], view->unit).text);
    return TRUE;
}

static void set_rank_axis(PfPlot *plot, const double *ranks, guint count)
{
    plot->x.title = "Ranks";
    plot->x.scale = PF_SCALE_LOG;
    for (guint i = 0; i < count; i++)
        pf_axis_add_tick(&plot->x, ranks[i], pf_count(ranks[i]).text);
}

static void add_scaling(const PfCallView *view, const GArray *points, PfBlock *parent)
{
    g_autofree double *ranks = g_new(double, points->len);
    const char *title = pf_arena_printf(view->arena, "The total against the rank count%s",
                                        other_setup(view, pf_trend_point(points, 0)->profile));
    PfPlot *total = new_plot(view, title, "Mean");
    PfSeries *line =
        pf_plot_add_series(total, NULL, PF_COLOUR_ACCENT, PF_SERIES_LINE | PF_SERIES_MARKERS);
    PfBlock *grid = pf_add_grid(parent, 2);

    for (guint i = 0; i < points->len; i++) {
        double value = pf_trend_point(points, i)->values[PF_TREND_TOTAL];

        ranks[i] = pf_trend_point(points, i)->profile->ranks;
        pf_series_add(line, ranks[i], value)->label =
            pf_arena_copy(view->arena, pf_quantity(value, view->unit).text);
    }
    total->y.includes_zero = TRUE;
    total->chart.caption = pf_text(view->arena, "Level is ideal weak scaling; halving at each "
                                                "doubling is ideal strong scaling.");

    PfPlot *regions = plot_regions(view, points, ranks, " against the rank count");
    set_rank_axis(total, ranks, points->len);
    set_rank_axis(regions, ranks, points->len);
    pf_add_chart(grid, &total->chart);
    pf_add_chart(grid, &regions->chart);
}

void pf_calltree_add_trends(const PfCallView *view, PfBlock *parent)
{
    g_autoptr(GArray) scales = pf_trend_by_rank_count(view->analysis, view->regions);

    if (view->analysis->alike->len > 1)
        add_trend(view, parent);
    if (scales->len > 1)
        add_scaling(view, scales, parent);
}
