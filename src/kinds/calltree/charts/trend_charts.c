#include "kinds/calltree/charts/trend_charts.h"

#include "report/plot.h"
#include "stats/levels.h"
#include "stats/moments.h"

#include <math.h>
#include <string.h>

#define PLOT_HEIGHT 170
#define MOST_TOOLTIPS 100U
#define MOST_STEP_ROWS 8U

/* Steps are looked for in so many of the newest runs, and told from this size on. */
#define MOST_SEARCHED_RUNS 120U
#define LEAST_STEP_PERCENT 3

/* The columns of a run's values: the coloured regions' exclusive ones, the rest's, and the total.
 */
enum {
    REST = PF_COLOURED_REGIONS,
    TOTAL,
    COLUMNS
};

typedef struct {
    const PfCallProfile *profile;
    double x;
    double values[COLUMNS];
} Point;

static const char *column_name(const PfCallView *view, guint column)
{
    if (column >= REST)
        return column == REST ? "all others" : "total";
    return pf_abridged(view->arena, pf_call_view_region(view, column)->name,
                       PF_LONGEST_IN_SENTENCE);
}

static gboolean has_column(const PfCallView *view, guint column)
{
    if (column == REST)
        return view->region_count > MIN(view->regions->len, PF_COLOURED_REGIONS);
    return column == TOTAL || column < view->regions->len;
}

/* Returns: (transfer full): a Point for each of @profiles, with no x yet. */
static GArray *list_points(const PfCallView *view, const GPtrArray *profiles)
{
    const PfPaths *paths = view->analysis->paths;
    g_autofree guint *columns = g_new0(guint, pf_paths_count(paths));
    GArray *points = g_array_new(FALSE, FALSE, sizeof(Point));

    for (guint path = 1; path < pf_paths_count(paths); path++)
        columns[path] = pf_call_view_find_region(view, pf_paths_name(paths, path));
    for (guint i = 0; i < profiles->len; i++) {
        const PfCallProfile *profile = profiles->pdata[i];
        Point point = {profile, .values[TOTAL] = profile->total};

        for (guint node = 0; node < profile->run->node_count; node++)
            point.values[columns[profile->paths[node]]] += profile->exclusive[node];
        g_array_append_val(points, point);
    }
    return points;
}

static Point *point_at(const GArray *points, size_t index)
{
    return &g_array_index(points, Point, index);
}

/* Returns: whether the points are placed by date; if they have none that rise, they are counted. */
static gboolean place_points(GArray *points)
{
    gboolean has_dates = TRUE;

    for (guint i = 0; i < points->len; i++) {
        point_at(points, i)->x = point_at(points, i)->profile->run->launched_s;
        has_dates &= i == 0 || point_at(points, i)->x >= point_at(points, i - 1)->x;
    }
    has_dates &= point_at(points, points->len - 1)->x > point_at(points, 0)->x;
    for (guint i = 0; !has_dates && i < points->len; i++)
        point_at(points, i)->x = i + 1;
    return has_dates;
}

static PfPlot *new_plot(const PfCallView *view, const char *title, const char *adjective)
{
    PfPlot *plot = pf_plot_new(view->arena, title);

    plot->height = PLOT_HEIGHT;
    plot->y.title = pf_arena_printf(view->arena, "%s %s", adjective, view->noun);
    plot->y.unit = view->unit;
    return plot;
}

static void set_run_axis(PfPlot *plot, gboolean has_dates)
{
    plot->x.title = has_dates ? "Launch date" : "Run";
    plot->x.scale = has_dates ? PF_SCALE_DATE : PF_SCALE_LINEAR;
    plot->x.whole_numbers = !has_dates;
}

static PfPlot *plot_total(const PfCallView *view, const GArray *points)
{
    PfPlot *plot = new_plot(view, "The total, run by run", "Total");
    PfSeries *line =
        pf_plot_add_series(plot, NULL, PF_COLOUR_MUTED, PF_SERIES_LINE | PF_SERIES_MARKERS);
    PfSeries *newest = pf_plot_add_series(plot, NULL, PF_COLOUR_ACCENT, PF_SERIES_MARKERS);

    for (guint i = 0; i < points->len; i++) {
        const Point *point = point_at(points, i);
        PfPoint *drawn = pf_series_add(line, point->x, point->values[TOTAL]);
        const char *label = pf_run_label(view->arena, point->profile->run);

        if (points->len <= MOST_TOOLTIPS)
            drawn->tooltip = pf_arena_printf(view->arena, "%s: %s", label,
                                             pf_quantity(drawn->y, view->unit).text);
        if (i + 1 == points->len)
            pf_series_add(newest, drawn->x, drawn->y)->label = label;
    }
    if (view->source->baseline != NULL && view->changes != NULL)
        pf_axis_add_guide(&plot->y, view->changes->total_before, NAN, view->source->baseline->name,
                          PF_COLOUR_MUTED);
    plot->chart.caption = pf_text(view->arena, "The %s runs like the newest, which is labelled.",
                                  pf_count(points->len).text);
    return plot;
}

static PfPlot *plot_regions(const PfCallView *view, const GArray *points, const char *title)
{
    PfPlot *plot = new_plot(view, title, "Exclusive");

    plot->y.includes_zero = TRUE;
    for (guint column = 0; column <= REST; column++) {
        if (!has_column(view, column))
            continue;

        PfColour colour =
            column < REST ? pf_call_view_region(view, column)->colour : PF_COLOUR_FAINT;
        PfSeries *area =
            pf_plot_add_series(plot, column_name(view, column), colour, PF_SERIES_STACKED);
        for (guint i = 0; i < points->len; i++)
            pf_series_add(area, point_at(points, i)->x,
                          MAX(point_at(points, i)->values[column], 0));
    }
    return plot;
}

static void add_step_row(const PfCallView *view, PfTable *table, guint column, const Point *first,
                         const PfLevel *before)
{
    const PfLevel *after = before + 1;
    const PfCallRun *run = first[after->start].profile->run;
    double percent = 100 * (after->value / before->value - 1);

    if (!(fabs(percent) >= LEAST_STEP_PERCENT) || table->rows->len >= MOST_STEP_ROWS)
        return;

    PfTableRow *row = pf_table_add_row(table);
    pf_cell_name(row, column_name(view, column), NULL);
    pf_cell_text(row, pf_metadata_shown(
                          view->arena,
                          &(PfMetadata){.text = "–", .number = run->launched_s, .is_date = TRUE}));
    pf_cell_name(row, pf_run_label(view->arena, first[after->start - 1].profile->run), NULL);
    pf_cell_name(row, pf_run_label(view->arena, run), NULL);
    pf_cell_quantity(row, before->value, view->unit);
    pf_cell_quantity(row, after->value, view->unit);
    pf_cell_figure(row, percent, pf_signed_quantity(percent, "%"))->colour =
        percent > 0 ? PF_COLOUR_BAD : PF_COLOUR_GOOD;
}

static void add_steps(const PfCallView *view, const GArray *points, PfBlock *parent)
{
    static const PfColumn columns[] = {
        {"Region", PF_COLUMN_NAME},      {"Date", PF_COLUMN_TEXT},
        {"Last before", PF_COLUMN_NAME}, {"First after", PF_COLUMN_NAME},
        {"Before", PF_COLUMN_NUMBER},    {"After", PF_COLUMN_NUMBER},
        {"Step", PF_COLUMN_NUMBER},
    };
    guint count = MIN(points->len, MOST_SEARCHED_RUNS);
    const Point *first = point_at(points, points->len - count);
    g_autofree double *values = g_new(double, count);
    PfTable *table = pf_table_new(view->arena, "Lasting steps");

    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++)
        pf_table_add_column(table, columns[i].type, columns[i].title);
    for (guint column = 0; column < COLUMNS; column++) {
        if (!has_column(view, column))
            continue;
        for (guint i = 0; i < count; i++)
            values[i] = first[i].values[column];

        g_auto(PfLevels) found = pf_find_levels(values, count, 0, log(COLUMNS));
        if (found.levels->len > 1)
            add_step_row(view, table, column, first,
                         &g_array_index(found.levels, PfLevel, found.levels->len - 2));
    }
    table->caption = pf_text(view->arena,
                             "Each region's latest change of level within the last %u "
                             "runs, and the runs on either side of it.",
                             count);
    if (table->rows->len > 0)
        pf_add_table(parent, table);
}

static void add_trend(const PfCallView *view, PfBlock *parent)
{
    g_autoptr(GArray) points = list_points(view, view->analysis->alike);
    gboolean has_dates = place_points(points);
    PfPlot *total = plot_total(view, points);
    PfPlot *regions = plot_regions(view, points, "The costliest regions, run by run");
    PfBlock *grid = pf_add_grid(parent, 2);

    set_run_axis(total, has_dates);
    set_run_axis(regions, has_dates);
    pf_add_chart(grid, &total->chart);
    pf_add_chart(grid, &regions->chart);
    if (points->len >= PF_LEAST_RUNS)
        add_steps(view, points, parent);
}

static int compare_rank_counts(gconstpointer a, gconstpointer b)
{
    return pf_order((*(PfCallProfile *const *)a)->ranks, (*(PfCallProfile *const *)b)->ranks);
}

/* Returns: (transfer container): the newest run of each rank count on the newest one's cluster. */
static GPtrArray *list_scales(const PfCallView *view)
{
    const GPtrArray *profiles = view->analysis->profiles;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_double_hash, g_double_equal);
    GPtrArray *scales = g_ptr_array_new();

    for (guint i = profiles->len; i > 0; i--) {
        PfCallProfile *profile = profiles->pdata[i - 1];

        if (profile->column != NULL &&
            pf_call_runs_differ_in(profile->run, view->newest->run, PF_METADATA_CONDITION) ==
                NULL &&
            g_hash_table_add(seen, &profile->ranks))
            g_ptr_array_add(scales, profile);
    }
    g_ptr_array_sort(scales, compare_rank_counts);
    return scales;
}

gboolean pf_calltree_has_scaling(const PfCallView *view)
{
    g_autoptr(GPtrArray) scales = list_scales(view);

    return scales->len > 1;
}

void pf_calltree_tell_scaling(const PfCallView *view, PfText *text)
{
    g_autoptr(GPtrArray) scales = list_scales(view);
    const PfCallProfile *lowest = scales->pdata[0];
    const PfCallProfile *highest = scales->pdata[scales->len - 1];

    pf_text_append(text, "From %s to %s ranks, the %s per rank goes from %s to *%s*.",
                   pf_count(lowest->ranks).text, pf_count(highest->ranks).text, view->noun,
                   pf_quantity(lowest->total, view->unit).text,
                   pf_quantity(highest->total, view->unit).text);
}

static void set_rank_axis(PfPlot *plot, const GArray *points)
{
    plot->x.title = "Ranks";
    plot->x.scale = PF_SCALE_LOG;
    for (guint i = 0; i < points->len; i++)
        pf_axis_add_tick(&plot->x, point_at(points, i)->x, pf_count(point_at(points, i)->x).text);
}

static void add_scaling(const PfCallView *view, PfBlock *parent)
{
    g_autoptr(GPtrArray) scales = list_scales(view);
    g_autoptr(GArray) points = list_points(view, scales);
    PfPlot *total = new_plot(view, "The total against the rank count", "Mean");
    PfSeries *line =
        pf_plot_add_series(total, NULL, PF_COLOUR_ACCENT, PF_SERIES_LINE | PF_SERIES_MARKERS);
    PfBlock *grid = pf_add_grid(parent, 2);

    for (guint i = 0; i < points->len; i++) {
        Point *point = point_at(points, i);

        point->x = point->profile->ranks;
        pf_series_add(line, point->x, point->values[TOTAL])->label =
            pf_arena_copy(view->arena, pf_quantity(point->values[TOTAL], view->unit).text);
    }
    total->y.includes_zero = TRUE;
    total->chart.caption = pf_text(view->arena, "Level is ideal weak scaling; halving at each "
                                                "doubling is ideal strong scaling.");

    PfPlot *regions = plot_regions(view, points, "The costliest regions against the rank count");
    set_rank_axis(total, points);
    set_rank_axis(regions, points);
    pf_add_chart(grid, &total->chart);
    pf_add_chart(grid, &regions->chart);
}

void pf_calltree_add_trends(const PfCallView *view, PfBlock *parent)
{
    if (view->analysis->alike->len > 1)
        add_trend(view, parent);
    if (pf_calltree_has_scaling(view))
        add_scaling(view, parent);
}
