#include "kinds/overhead/charts/set_charts.h"

#include "kinds/overhead/analysis/columns.h"
#include "kinds/overhead/charts/curves.h"

#include <math.h>

#define MOST_CO_RUN_CHARTS 7
#define MOST_LINES_OF_A_SPARSE_CHART 4
#define POINTS_PER_CHART 1200
#define MOST_POINTS_PER_GROUP 500
#define LEADING_HEIGHT 130
#define SMALL_HEIGHT 100

/* A chart's axes take as much room in a report as this many points. */
#define EMPTY_CHART_WEIGHT 400

typedef struct {
    const PfGroupSeries *series;
    const char *name;
    PfColour colour;
    unsigned style;
} Line;

static void add_line(GArray *lines, const PfGroup *group, const char *column, Line line)
{
    line.series = group != NULL ? pf_group_series(group, column) : NULL;
    if (line.series != NULL && line.series->samples > 0)
        g_array_append_val(lines, line);
}

/* Adds the line of @group, with that of its solo run and of the baseline for comparison. */
static void add_group_lines(const PfOverheadView *view, const PfGroup *group, const char *column,
                            GArray *lines)
{
    PfColour colour = pf_overhead_colour(view, group->benchmark);
    const char *name = group->benchmark;
    guint earlier = lines->len;

    add_line(lines, group, column, (Line){.name = name, .colour = colour});
    if (lines->len == earlier)
        return;
    if (group->slowdown.reference != NULL)
        add_line(lines, group->slowdown.reference, column,
                 (Line){.name = pf_arena_printf(view->arena, "%s alone", name),
                        colour,
                        PF_SERIES_DASHED});
    if (view->baseline != NULL)
        add_line(lines, pf_baseline_group(view, group), column,
                 (Line){.name = pf_arena_printf(view->arena, "%s in %s", name,
                                                view->baseline->source->name),
                        colour,
                        pf_group_is_solo(group) ? PF_SERIES_DASHED : PF_SERIES_THIN});
}

/* Returns: (transfer full): the Lines of @column among the @groups of one set. */
static GArray *lines_of(const PfSetCharts *self, const GPtrArray *groups, const char *column)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(Line));

    for (guint i = 0; i < groups->len && lines->len < PF_MOST_LINES; i++) {
        const PfGroup *group = groups->pdata[i];
        guint id = 0;

        if (!pf_group_is_solo(group) || pf_names_find(self->benchmarks, group->benchmark, &id))
            add_group_lines(self->view, group, column, lines);
    }
    return lines;
}

static const char *value_title(const PfGroupSeries *series)
{
    static const char *const titles[][2] = {
        {"W", "Power"},   {"%", "Utilisation"}, {"MiB", "Memory"}, {"C", "Temperature"},
        {"MHz", "Clock"}, {"ns", "Latency"},    {"bytes", "Size"}, {"count", "Count"},
    };

    if (series->total.count > 0)
        return "Per interval";
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++) {
        if (g_str_equal(series->unit, titles[i][0]))
            return titles[i][1];
    }
    return "Value";
}

typedef struct {
    GArray *lines;
    double contrast; /* from 0 to 1: how far the means of a co-run lie from those of its solo run */
} Topic;

static void clear_topic(gpointer topic)
{
    g_array_unref(((Topic *)topic)->lines);
}

static double contrast_of(const GArray *lines)
{
    double contrast = 0;

    for (guint i = 1; i < lines->len; i++) {
        const Line *line = &g_array_index(lines, Line, i);
        double alone = line->series->mean.mean;
        double together = line[-1].series->mean.mean;

        if (line->style == PF_SERIES_DASHED && alone != 0)
            contrast = fmax(contrast, fabs(together - alone) / (fabs(together) + fabs(alone)));
    }
    return contrast;
}

static int most_contrast_first(gconstpointer a, gconstpointer b)
{
    return pf_order(((const Topic *)b)->contrast, ((const Topic *)a)->contrast);
}

/* Returns: (transfer full): a Topic for each chart of the set. */
static GArray *choose_topics(const PfSetCharts *self, const GPtrArray *groups)
{
    GArray *topics = g_array_new(FALSE, FALSE, sizeof(Topic));

    g_array_set_clear_func(topics, clear_topic);
    for (guint i = 0; i < self->columns->len; i++) {
        g_autoptr(GArray) lines = lines_of(self, groups, self->columns->pdata[i]);

        if (lines->len > 0) {
            Topic topic = {g_array_ref(lines), contrast_of(lines)};
            g_array_append_val(topics, topic);
        }
    }
    if (!pf_group_is_solo(groups->pdata[0]) &&
        !pf_settings_has(self->view->source->settings, "metric")) {
        g_array_sort(topics, most_contrast_first);
        g_array_set_size(topics, MIN(topics->len, MOST_CO_RUN_CHARTS));
    }
    return topics;
}

static PfPlot *draw(const PfSetCharts *self, const GArray *lines, gboolean is_in_percent)
{
    const PfGroupSeries *first = g_array_index(lines, Line, 0).series;
    PfPlot *plot = pf_plot_new(self->view->arena, first->column);
    PfCurves curves = {plot, is_in_percent, self->overlays_runs,
                       lines->len <= MOST_LINES_OF_A_SPARSE_CHART,
                       MIN(POINTS_PER_CHART / lines->len, MOST_POINTS_PER_GROUP)};

    plot->height = SMALL_HEIGHT;
    plot->hides_legend = TRUE;
    plot->x.title = is_in_percent ? "Share of the run" : "Time";
    plot->x.unit = is_in_percent ? "%" : "s";
    plot->x.min = 0;
    plot->x.max = is_in_percent ? 100 : NAN;
    plot->y.title = value_title(first);
    plot->y.unit = first->unit;
    plot->y.includes_zero = TRUE;
    for (guint i = 0; i < lines->len; i++) {
        const Line *line = &g_array_index(lines, Line, i);

        pf_curves_add(&curves, line->series, line->name, line->colour, line->style);
    }
    return plot;
}

/* The first chart is wide, and has the legend of them all. */
static void make_leading(PfPlot *plot, const GArray *topics, const PfGroup *group)
{
    g_autoptr(PfNames) named = pf_names_new();
    gboolean has_dashes = FALSE;

    for (guint i = 0; i < topics->len; i++) {
        const GArray *lines = g_array_index(topics, Topic, i).lines;

        for (guint j = 0; j < lines->len; j++) {
            const Line *line = &g_array_index(lines, Line, j);
            guint known = pf_names_count(named);

            has_dashes |= line->style == PF_SERIES_DASHED;
            if (pf_names_add(named, line->name) == known && i > 0)
                pf_plot_add_series(plot, line->name, line->colour, PF_SERIES_LINE | line->style);
        }
    }
    plot->height = LEADING_HEIGHT;
    plot->hides_legend = FALSE;
    plot->chart.title =
        pf_arena_printf(plot->chart.arena, "%s: %s",
                        pf_group_is_solo(group) ? "Solo runs" : group->set, plot->chart.title);
    if (has_dashes && !pf_group_is_solo(group))
        plot->chart.caption = pf_text(
            plot->chart.arena,
            "Where a line leaves its dashed twin, the partner changes that phase of the run.");
}

size_t pf_set_charts_add(const PfSetCharts *self, const GPtrArray *groups, gboolean is_in_percent,
                         size_t printed, PfBlock *parent)
{
    const PfGroup *first = groups->pdata[0];
    g_autoptr(GArray) topics = choose_topics(self, groups);
    PfBlock *holder = pf_add_group(parent, NULL);
    size_t weight = 0;

    holder->page_only = printed == 0;
    pf_facets_add(&holder->facets, PF_FACET_AXIS, is_in_percent ? "percent of run" : "seconds");
    for (guint i = 0; i < topics->len; i++) {
        PfPlot *plot = draw(self, g_array_index(topics, Topic, i).lines, is_in_percent);
        guint small_charts = topics->len - 1;

        if (i == 0)
            make_leading(plot, topics, first);
        if (i == 1 && small_charts > 1)
            holder = pf_add_grid(holder, small_charts == 2 || small_charts == 4 ? 2 : 3);
        pf_add_chart(holder, &plot->chart)->page_only = i >= printed;
        weight += EMPTY_CHART_WEIGHT + pf_plot_weight(plot);
    }
    return weight;
}
