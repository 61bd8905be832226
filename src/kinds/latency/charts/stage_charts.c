#include "kinds/latency/charts/stage_charts.h"

#include "kinds/latency/analysis/naming.h"
#include "report/bars.h"
#include "stats/moments.h"

#include <math.h>

#define MOST_COLOURED_OPERATORS 8
#define MOST_SEPARATE_STAGES 41
#define MOST_CHANGED_STAGES 5
#define SOURCE_COLOURS_AVOIDED 2
#define NOTABLE_CHANGE 0.02 /* of the latency; a smaller one is neither worse nor better */
#define WAIT_COLOUR PF_COLOUR_FAINT
#define OTHERS_COLOUR PF_COLOUR_MUTED

typedef struct {
    const PfLatencyView *view;
    PfBars *bars;
    GArray *colours; /* PfColour of each stage of the path */
} Stack;

typedef struct {
    const PfStage *stage;
    double mean_ms, tail_ms;
} Change;

static int compare_tails(gconstpointer a, gconstpointer b)
{
    return pf_order((*(const PfStage *const *)b)->tail_ms, (*(const PfStage *const *)a)->tail_ms);
}

static PfColour stage_colour(const PfLatencyView *view, const PfStage *stage)
{
    if (stage->to != NULL)
        return WAIT_COLOUR;

    /* Past the first sources' colours, which the charts around this one use. */
    return pf_document_colour(view->presentation->document, "operator", stage->from) +
           (view->sources->len > 1 ? SOURCE_COLOURS_AVOIDED : 0);
}

/* The operators that take longest in @path's tail get colours of their own, and a legend entry. */
static void choose_colours(Stack *self, const PfLatencyPath *path)
{
    g_autoptr(GPtrArray) operators = g_ptr_array_new();

    for (guint i = 0; i < path->stages->len; i++) {
        if (((const PfStage *)path->stages->pdata[i])->to == NULL)
            g_ptr_array_add(operators, path->stages->pdata[i]);
    }
    g_ptr_array_sort(operators, compare_tails);

    gboolean has_others = operators->len > MOST_COLOURED_OPERATORS;
    g_ptr_array_set_size(operators, MIN(operators->len, MOST_COLOURED_OPERATORS));
    for (guint i = 0; i < path->stages->len; i++) {
        const PfStage *stage = path->stages->pdata[i];
        gboolean is_named = g_ptr_array_find(operators, stage, NULL);
        PfColour colour =
            is_named || stage->to != NULL ? stage_colour(self->view, stage) : OTHERS_COLOUR;

        g_array_append_val(self->colours, colour);
        if (is_named)
            pf_chart_add_legend(&self->bars->chart, stage->from, colour);
    }
    if (has_others)
        pf_chart_add_legend(&self->bars->chart, "other operators", OTHERS_COLOUR);
    if (path->hop_count > 1)
        pf_chart_add_legend(&self->bars->chart, "waiting", WAIT_COLOUR);
}

static void add_stack(const Stack *self, const PfSourcePath *side, gboolean of_tail)
{
    const PfLatencyPath *path = side->path;
    PfArena *arena = self->view->arena;
    PfBar *bar = pf_bars_add(self->bars, of_tail ? "Tail" : "Body");
    gboolean pools_the_rest = path->stages->len > MOST_SEPARATE_STAGES;
    double waiting_ms = 0;
    double others_ms = 0;

    bar->group = self->view->sources->len > 1 ? side->source->name : NULL;
    bar->figure =
        pf_arena_copy(arena, pf_quantity(of_tail ? path->tail_ms : path->body_ms, "ms").text);
    for (guint i = 0; i < MIN(path->stages->len, self->colours->len); i++) {
        const PfStage *stage = path->stages->pdata[i];
        PfColour colour = g_array_index(self->colours, PfColour, i);
        double ms = of_tail ? stage->tail_ms : stage->body_ms;

        if (pools_the_rest && colour < PF_COLOUR_SERIES) {
            *(stage->to != NULL ? &waiting_ms : &others_ms) += ms;
            continue;
        }

        PfSegment *segment = pf_bar_add_segment(bar, ms, colour);
        segment->label = pf_arena_copy(arena, pf_quantity(ms, "ms").text);
        segment->tooltip =
            pf_arena_printf(arena, "%s: %s", pf_stage_name(arena, stage), segment->label);
    }
    if (pools_the_rest) {
        pf_bar_add_segment(bar, others_ms, OTHERS_COLOUR);
        pf_bar_add_segment(bar, waiting_ms, WAIT_COLOUR);
    }
}

void pf_add_stage_bars(const PfLatencyView *view, PfBlock *parent, const GPtrArray *sides)
{
    g_autoptr(GPtrArray) foremost = pf_choose_sides(sides, 1);
    Stack self = {view, pf_bars_new(view->arena, "Who causes the tail"),
                  pf_arena_array(view->arena, sizeof(PfColour))};

    self.bars->axis.title = "Mean time in each stage";
    self.bars->axis.unit = "ms";
    self.bars->axis.includes_zero = TRUE;
    self.bars->chart.caption =
        pf_text(view->arena,
                "The tail is the samples from p%d up, the body the rest. The stage that grows "
                "from one to the other is the cause.",
                PF_TAIL_PERCENTILE);
    choose_colours(&self, ((const PfSourcePath *)foremost->pdata[0])->path);
    for (guint i = 0; i < sides->len; i++) {
        const PfSourcePath *side = sides->pdata[i];

        if (!isnan(side->path->body_ms))
            add_stack(&self, side, FALSE);
        add_stack(&self, side, TRUE);
    }
    pf_add_chart(parent, &self.bars->chart);
}

static void add_run_range(PfTableRow *row, const PfWatched *watched)
{
    double lowest = INFINITY;
    double highest = -INFINITY;

    for (guint i = 0; i < watched->replicates->len; i++) {
        lowest = fmin(lowest, g_array_index(watched->replicates, PfReplicate, i).value);
        highest = fmax(highest, g_array_index(watched->replicates, PfReplicate, i).value);
    }

    PfUnitScale scale = pf_unit_scale(watched->value, "ms");
    PfCell *cell = pf_cell_text(row, watched->replicates->len < 2
                                         ? "one run"
                                         : pf_arena_printf(row->arena, "%s to %s",
                                                           pf_number(scale.factor * lowest).text,
                                                           pf_number(scale.factor * highest).text));
    cell->colour = PF_COLOUR_MUTED;
}

static const PfWatched *find_watched(const PfLatencyPath *path, const char *metric)
{
    for (guint i = 0;; i++) {
        const PfWatched *watched = path->watched->pdata[i];

        if (g_str_equal(watched->metric, metric))
            return watched;
    }
}

static void add_change_table(const PfLatencyView *view, PfBlock *parent, const PfSourcePath *side)
{
    static const char *const metrics[] = {"median", "mean", "p95", "p99", "max", "stddev"};
    const char *baseline = side->source->baseline->name;
    const char *const titles[] = {baseline,   "Its runs", side->source->name,
                                  "Its runs", "Change",   "Relative"};
    PfTable *table = pf_table_new(
        view->arena, pf_arena_printf(view->arena, "%s against %s", side->source->name, baseline));

    table->keeps_order = TRUE;
    table->caption =
        pf_text(view->arena, "A change no larger than the spread between runs may be noise.");
    pf_table_add_column(table, PF_COLUMN_TEXT, "Statistic");
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        pf_table_add_column(table, PF_COLUMN_NUMBER, titles[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(metrics); i++) {
        const PfWatched *before = find_watched(side->before, metrics[i]);
        const PfWatched *after = find_watched(side->path, metrics[i]);
        double change = after->value - before->value;
        double percent = before->value > 0 ? 100 * change / before->value : NAN;
        PfTableRow *row = pf_table_add_row(table);

        pf_cell_text(row, metrics[i]);
        pf_cell_quantity(row, before->value, "ms");
        add_run_range(row, before);
        pf_cell_quantity(row, after->value, "ms");
        add_run_range(row, after);
        pf_cell_figure(row, change, pf_signed_quantity(change, "ms"));
        pf_cell_figure(row, percent, pf_signed_quantity(percent, "%"))->strong = TRUE;
    }
    pf_facets_add(&pf_add_table(parent, table)->facets, "source", side->source->name);
}

static int compare_mean_changes(gconstpointer a, gconstpointer b)
{
    return pf_order(fabs(((const Change *)b)->mean_ms), fabs(((const Change *)a)->mean_ms));
}

static int compare_tail_changes(gconstpointer a, gconstpointer b)
{
    return pf_order(fabs(((const Change *)b)->tail_ms), fabs(((const Change *)a)->tail_ms));
}

static void add_change_bar(PfBars *bars, const char *label, double ms, double whole_ms)
{
    PfBar *bar = pf_bars_add(bars, label);
    PfColour colour = ms > 0 ? PF_COLOUR_BAD : PF_COLOUR_GOOD;

    pf_bar_add_segment(bar, ms, fabs(ms) >= NOTABLE_CHANGE * whole_ms ? colour : PF_COLOUR_FAINT);
    bar->figure = pf_arena_copy(bar->arena, pf_signed_quantity(ms, "ms").text);
}

static PfChart *chart_changes(PfArena *arena, GArray *changes, gboolean of_tail, double whole_ms)
{
    PfBars *bars = pf_bars_new(arena, of_tail ? "Change in the tail, by stage"
                                              : "Change in the mean, by stage");
    double total_ms = 0;
    double rest_ms = 0;

    g_array_sort(changes, of_tail ? compare_tail_changes : compare_mean_changes);
    for (guint i = 0; i < changes->len; i++) {
        const Change *change = &g_array_index(changes, Change, i);
        double ms = of_tail ? change->tail_ms : change->mean_ms;

        total_ms += ms;
        if (i < MOST_CHANGED_STAGES - 1 || changes->len <= MOST_CHANGED_STAGES)
            add_change_bar(bars, pf_stage_name(arena, change->stage), ms, whole_ms);
        else
            rest_ms += ms;
    }
    if (changes->len > MOST_CHANGED_STAGES)
        add_change_bar(bars, "all others", rest_ms, whole_ms);
    bars->axis.title = "Change";
    bars->axis.unit = "ms";
    bars->axis.includes_zero = TRUE;
    bars->chart.caption =
        pf_text(arena, "The stages add up to %s.", pf_signed_quantity(total_ms, "ms").text);
    return &bars->chart;
}

void pf_add_baseline_change(const PfLatencyView *view, PfBlock *parent, const PfSourcePath *side)
{
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(Change));

    add_change_table(view, parent, side);
    for (guint i = 0; i < MIN(side->path->stages->len, side->before->stages->len); i++) {
        const PfStage *after = side->path->stages->pdata[i];
        const PfStage *before = side->before->stages->pdata[i];
        Change change = {after, after->mean_ms - before->mean_ms, after->tail_ms - before->tail_ms};

        g_array_append_val(changes, change);
    }

    PfBlock *grid = pf_add_grid(parent, 2);
    pf_facets_add(&grid->facets, "source", side->source->name);
    pf_add_chart(grid, chart_changes(view->arena, changes, FALSE, side->before->latency.mean_ms));
    pf_add_chart(grid, chart_changes(view->arena, changes, TRUE, side->before->tail_ms));
}
