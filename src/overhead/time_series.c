/* What the collectors recorded during the runs: a grid of charts for each set and time axis. */
#include "overhead/column_choice.h"
#include "overhead/columns.h"
#include "overhead/curves.h"
#include "overhead/parts.h"

#include <math.h>

#define MOST_COLUMNS 12
#define MOST_REQUESTED_COLUMNS 36
#define MOST_NAMED_COLUMNS 30
#define MOST_LINES 24
#define MOST_LINES_WITH_BANDS 4
#define POINTS_PER_CHART 1200
#define MOST_POINTS_PER_GROUP 500
#define PLOT_HEIGHT 120

/* No further set is drawn once the charts weigh this much; it is shared among the sources. A chart
 * weighs its points, and its axes and legend weigh as much as some hundreds of them. */
#define WEIGHT_LIMIT 75000
#define EMPTY_CHART_WEIGHT 400

#define ABSOLUTE_AXIS "seconds"
#define PERCENT_AXIS "percent of run"

typedef struct {
    const PfOverheadView *view;
    PfColumnChoice columns;
    PfNames *benchmarks; /* those that get a line when they run alone */
    gboolean has_absolute, has_percent, overlays_runs;
    size_t weight;
} Drawing;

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
    PfColour colour = pf_benchmark_colour(view, group->benchmark);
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
static GArray *lines_of(const Drawing *self, const GPtrArray *groups, const char *column)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(Line));

    for (guint i = 0; i < groups->len && lines->len < MOST_LINES; i++) {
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

static PfPlot *draw(Drawing *self, const GArray *lines, gboolean is_in_percent)
{
    const PfGroupSeries *first = g_array_index(lines, Line, 0).series;
    PfPlot *plot = pf_plot_new(self->view->arena, first->column);
    PfCurves curves = {plot, is_in_percent, self->overlays_runs,
                       lines->len <= MOST_LINES_WITH_BANDS,
                       MIN(POINTS_PER_CHART / lines->len, MOST_POINTS_PER_GROUP)};

    plot->height = PLOT_HEIGHT;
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
    self->weight += EMPTY_CHART_WEIGHT + pf_curves_weight(&curves);
    return plot;
}

/* Returns: whether @lines bring a name that is not in the @legend yet, which then has them all. */
static gboolean extends_legend(PfNames *legend, const GArray *lines)
{
    guint known = pf_names_count(legend);

    for (guint i = 0; i < lines->len; i++)
        pf_names_add(legend, g_array_index(lines, Line, i).name);
    return pf_names_count(legend) > known;
}

static void add_grid(Drawing *self, const GPtrArray *groups, gboolean is_in_percent,
                     gboolean is_printed, PfBlock *parent)
{
    const PfGroup *first = groups->pdata[0];
    g_autoptr(PfNames) legend = pf_names_new();
    PfBlock *grid = pf_add_grid(parent, self->columns.charted->len > 4 ? 3 : 2);

    grid->page_only = !is_printed;
    grid->title = pf_arena_printf(self->view->arena, "%s, %s",
                                  pf_group_is_solo(first) ? "Solo runs" : first->set,
                                  is_in_percent ? "from start to end" : "by time");
    if (!pf_group_is_solo(first))
        grid->text = pf_text(self->view->arena, "Dashed lines are the same benchmarks alone.");
    pf_facets_add(&grid->facets, PF_FACET_SET, first->set);
    pf_facets_add(&grid->facets, PF_FACET_AXIS, is_in_percent ? PERCENT_AXIS : ABSOLUTE_AXIS);
    for (guint i = 0; i < self->columns.charted->len; i++) {
        g_autoptr(GArray) lines = lines_of(self, groups, self->columns.charted->pdata[i]);
        if (lines->len == 0)
            continue;

        PfPlot *plot = draw(self, lines, is_in_percent);
        plot->hides_legend = !extends_legend(legend, lines);
        pf_add_chart(grid, &plot->chart);
    }
}

static gboolean has_charted_series(const Drawing *self, const PfGroup *group)
{
    for (guint i = 0; i < self->columns.charted->len; i++) {
        const PfGroupSeries *series = pf_group_series(group, self->columns.charted->pdata[i]);

        if (series != NULL && series->samples > 0)
            return TRUE;
    }
    return FALSE;
}

/* Returns: (transfer container): the groups of each set that has something to draw: solo first,
 * then the sets with the worst slowdowns. */
static GPtrArray *sets_to_draw(const Drawing *self)
{
    const PfOverheadView *view = self->view;
    g_autoptr(PfNames) order = pf_names_new();
    GPtrArray *sets = g_ptr_array_new();

    pf_names_add(order, PF_SOLO);
    for (guint i = 0; i < view->co_runs->len; i++)
        pf_names_add(order, ((const PfGroup *)view->co_runs->pdata[i])->set);
    for (guint i = 0; i < pf_names_count(view->sets); i++)
        pf_names_add(order, pf_names_get(view->sets, i));
    for (guint i = 0; i < pf_names_count(order); i++) {
        GPtrArray *groups = view->by_set->pdata[pf_names_add(view->sets, pf_names_get(order, i))];
        gboolean is_drawn = FALSE;

        for (guint j = 0; j < groups->len && !is_drawn; j++)
            is_drawn = has_charted_series(self, groups->pdata[j]);
        if (is_drawn)
            g_ptr_array_add(sets, groups);
    }
    return sets;
}

/* Returns: how many benchmarks have a series when they run alone. */
static size_t choose_benchmarks(Drawing *self)
{
    const GPtrArray *solo = self->view->by_set->pdata[0];
    g_autoptr(PfNames) all = pf_names_new();

    for (guint i = 0; i < solo->len; i++) {
        const PfGroup *group = solo->pdata[i];

        if (has_charted_series(self, group) &&
            pf_names_add(all, group->benchmark) < MIN(self->view->top, MOST_LINES))
            pf_names_add(self->benchmarks, group->benchmark);
    }
    return pf_names_count(all);
}

/* Paper gets each axis once: seconds for the first set, and percent for the second, if any, where
 * it shows which phase of a run suffers. Returns: how many sets were drawn. */
static size_t add_sets(Drawing *self, const GPtrArray *sets, PfBlock *parent)
{
    size_t drawn = 0;

    for (; drawn < sets->len && self->weight < WEIGHT_LIMIT / self->view->shares; drawn++) {
        gboolean prints_percent = self->has_absolute ? drawn == 1 : drawn <= 1;
        gboolean prints_absolute = self->has_percent ? drawn == 0 : drawn <= 1;

        if (self->has_absolute)
            add_grid(self, sets->pdata[drawn], FALSE, prints_absolute, parent);
        if (self->has_percent)
            add_grid(self, sets->pdata[drawn], TRUE,
                     prints_percent || (sets->len == 1 && self->view->shares == 1), parent);
    }
    return drawn;
}

static void name_left_out_columns(const PfColumnChoice *columns, PfText *text)
{
    if (pf_names_count(columns->crowded_out) > 0) {
        pf_text_append(text, " The key `metric` picks columns that are not drawn: ");
        pf_text_append_names(text, columns->crowded_out, MOST_NAMED_COLUMNS);
        pf_text_append(text, ".");
    }
    if (pf_names_count(columns->constant) > 0) {
        pf_text_append(text, " Constant, and not drawn: ");
        pf_text_append_names(text, columns->constant, MOST_NAMED_COLUMNS);
        pf_text_append(text, ".");
    }
}

static const char *explanation(const Drawing *self)
{
    if (self->overlays_runs || self->view->most_replicates == 1)
        return "Each line is one run.";
    return "Each line is the average of the iterations; in a chart with few lines, a band is its "
           "95% interval.";
}

void pf_overhead_add_time_series(const PfOverheadView *view, PfBlock *parent)
{
    const PfSettings *settings = view->source->settings;
    const char *axis = pf_settings_text(settings, "time-axis");
    size_t most = pf_settings_has(settings, "metric") ? MOST_REQUESTED_COLUMNS : MOST_COLUMNS;
    Drawing drawing = {
        .view = view,
        .columns = pf_choose_columns(view, view->shares > 2 ? most / 2 : most),
        .benchmarks = pf_arena_names(view->arena),
        .has_absolute = !g_str_equal(axis, "percent"),
        .has_percent = !g_str_equal(axis, "absolute"),
        .overlays_runs = g_str_equal(pf_settings_text(settings, "iterations"), "overlay"),
    };

    if (drawing.columns.charted->len == 0 && pf_names_count(drawing.columns.constant) == 0)
        return;
    pf_overhead_add_heading(view, parent, "During the runs",
                            (const char *[]){"mean", "total", NULL});

    g_autoptr(GPtrArray) sets = sets_to_draw(&drawing);
    PfText *text = pf_add_paragraph(parent, "%s", sets->len > 0 ? explanation(&drawing) : "")->text;
    size_t benchmarks = choose_benchmarks(&drawing);
    size_t drawn = add_sets(&drawing, sets, parent);

    pf_text_append_shown(text, pf_names_count(drawing.benchmarks), benchmarks, "benchmarks");
    if (drawn < sets->len)
        pf_text_append(text,
                       " The HTML page draws %zu of %s sets; the key `co-run-set` picks others.",
                       drawn, pf_count(sets->len).text);
    name_left_out_columns(&drawing.columns, text);
}
