#include "kinds/overhead/charts/forest.h"

#include <math.h>

#define MOST_DOTS 30

/* An interval is cut off this many spans of the data away, so that it cannot squash the rest. */
#define WHISKER_REACH 1.0

PfForest pf_forest_new(const PfOverheadView *view, PfForestType type, const char *title)
{
    static const char *const axis_titles[] = {"Duration", "Overhead", "Duration against solo"};
    static const char *const units[] = {"s", "%", "×"};
    PfBars *bars = pf_bars_new(view->arena, title);

    bars->axis.title = axis_titles[type];
    bars->axis.unit = units[type];
    bars->axis.includes_zero = type != PF_FOREST_SLOWDOWN;
    if (type == PF_FOREST_SLOWDOWN)
        pf_axis_add_guide(&bars->axis, 1, NAN, NULL, PF_COLOUR_MUTED);
    return (PfForest){view, type, bars};
}

static PfFigure figure_of(const PfForest *self, double value)
{
    if (self->type == PF_FOREST_DURATION)
        return pf_quantity(value, "s");
    return self->type == PF_FOREST_OVERHEAD ? pf_ratio_in_percent(value)
                                            : pf_ratio_as_factor(value);
}

/* Returns: where a duration or a ratio lies on the axis. */
static double position_of(const PfForest *self, double value)
{
    return self->type == PF_FOREST_OVERHEAD ? 100 * (value - 1) : value;
}

static PfBar *add_row(const PfForest *self, const char *label, const char *name,
                      PfEstimate estimate, const GArray *dots, PfColour colour)
{
    PfArena *arena = self->view->arena;
    PfBar *row = pf_bars_add(self->bars, label);

    row->group = self->heading;
    row->estimate = position_of(self, estimate.value);
    row->low = position_of(self, estimate.low);
    row->high = position_of(self, estimate.high);
    row->colour = colour;
    row->figure = pf_arena_copy(arena, figure_of(self, estimate.value).text);
    row->tooltip = isnan(estimate.low)
                       ? pf_arena_printf(arena, "%s: %s", name, row->figure)
                       : pf_arena_printf(arena, "%s: %s (%s to %s)", name, row->figure,
                                         figure_of(self, estimate.low).text,
                                         figure_of(self, estimate.high).text);
    if (self->type != PF_FOREST_DURATION) {
        row->remark = pf_ratio_word(estimate);
        row->remark_colour = pf_ratio_colour(estimate);
    }

    size_t count = dots->len > 1 ? MIN(dots->len, MOST_DOTS) : 0;
    for (size_t i = 0; i < count; i++) {
        double dot =
            position_of(self, g_array_index(dots, double, i *(dots->len - 1) / (count - 1)));

        g_array_append_val(row->replicates, dot);
    }
    return row;
}

static const PfRatioToReference *comparison_of(const PfForest *self, const PfGroup *group)
{
    return self->type == PF_FOREST_OVERHEAD ? &group->overhead : &group->slowdown;
}

static PfBar *add_group_row(const PfForest *self, const PfGroup *group, const char *label,
                            PfColour colour)
{
    const PfRatioToReference *comparison = comparison_of(self, group);
    const char *name = pf_arena_printf(self->view->arena, "%s, %s",
                                       pf_group_label(self->view, group), group->collector);

    if (self->type != PF_FOREST_DURATION) {
        g_autoptr(GArray) ratios = pf_group_replicate_ratios(group, comparison);
        return add_row(self, label, name, comparison->ratio, ratios, colour);
    }

    PfBar *row =
        add_row(self, label, name, pf_estimate_mean(&group->duration), group->durations, colour);
    pf_bar_add_segment(row, row->estimate, colour);
    row->colour = PF_COLOUR_INK;
    if (isnan(row->low))
        row->estimate = NAN;
    if (!isnan(group->overhead.ratio.value)) {
        double added_s = group->duration.mean - group->overhead.reference->duration.mean;

        row->remark = pf_arena_copy(self->view->arena, pf_signed_quantity(added_s, "s").text);
        row->remark_colour = PF_COLOUR_MUTED;
    }
    return row;
}

static gboolean has_figure(const PfForest *self, const PfGroup *group)
{
    if (group == NULL || group->duration.count == 0)
        return FALSE;
    return self->type == PF_FOREST_DURATION || !isnan(comparison_of(self, group)->ratio.value);
}

static void mark_as_baseline(const PfForest *self, PfBar *row)
{
    row->label = "";
    row->detail = pf_arena_printf(self->view->arena, "in %s", self->view->baseline->source->name);
    row->tooltip = pf_arena_printf(self->view->arena, "%s, %s", row->tooltip, row->detail);
    row->remark_colour = PF_COLOUR_MUTED;
}

PfBar *pf_forest_add_group(const PfForest *self, const PfGroup *group, const char *label)
{
    const PfGroup *before = pf_baseline_group(self->view, group);
    PfBar *row =
        add_group_row(self, group, label, pf_benchmark_colour(self->view, group->benchmark));

    if (has_figure(self, before))
        mark_as_baseline(self, add_group_row(self, before, label,
                                             self->type == PF_FOREST_DURATION ? PF_COLOUR_FAINT
                                                                              : PF_COLOUR_MUTED));
    return row;
}

void pf_forest_add_labelled_group(const PfForest *self, const PfGroup *group)
{
    PfBar *row = pf_forest_add_group(self, group, pf_group_label(self->view, group));

    row->detail = pf_group_is_unmonitored(group) ? NULL : group->collector;
}

static PfBar *add_cost_row(const PfForest *self, const PfCost *cost, PfColour colour)
{
    const PfGroup *first = cost->groups->pdata[0];
    g_autoptr(GArray) dots = cost->groups->len > 1
                                 ? g_array_new(FALSE, FALSE, sizeof(double))
                                 : pf_group_replicate_ratios(first, &first->overhead);

    for (guint i = 0; cost->groups->len > 1 && i < cost->groups->len; i++)
        g_array_append_val(dots, ((PfGroup *)cost->groups->pdata[i])->overhead.ratio.value);
    return add_row(self, cost->collector, cost->collector, cost->ratio, dots, colour);
}

PfBar *pf_forest_add_cost(const PfForest *self, const PfCost *cost)
{
    const PfOverheadView *baseline = self->view->baseline;
    PfBar *row = add_cost_row(self, cost, PF_COLOUR_INK);

    row->detail = pf_collector_rounds_up(cost->collector) ? "rounds up" : NULL;
    for (guint i = 0; baseline != NULL && i < baseline->costs->len; i++) {
        const PfCost *before = baseline->costs->pdata[i];

        if (g_str_equal(before->collector, cost->collector))
            mark_as_baseline(self, add_cost_row(self, before, PF_COLOUR_MUTED));
    }
    return row;
}

static void limit_axis(const PfForest *self)
{
    PfBars *bars = self->bars;
    double neutral = self->type == PF_FOREST_SLOWDOWN ? 1 : 0;
    double lowest = neutral;
    double highest = neutral;
    double reach_down = neutral;
    double reach_up = neutral;

    for (guint i = 0; i < bars->rows->len; i++) {
        const PfBar *row = bars->rows->pdata[i];

        for (guint j = 0; j <= row->replicates->len; j++) {
            double dot = j == 0 ? row->estimate : g_array_index(row->replicates, double, j - 1);

            lowest = fmin(lowest, dot);
            highest = fmax(highest, dot);
        }
        if (row->segments->len > 0)
            highest = fmax(highest, g_array_index(row->segments, PfSegment, 0).length);
        reach_down = fmin(reach_down, row->low);
        reach_up = fmax(reach_up, row->high);
    }

    double margin = WHISKER_REACH * (highest - lowest);
    if (self->type == PF_FOREST_DURATION || fmin(lowest, reach_down) == neutral)
        bars->axis.min = neutral;
    else if (reach_down < lowest - margin)
        bars->axis.min = lowest - margin;
    if (fmax(highest, reach_up) == neutral && lowest < neutral)
        bars->axis.max = neutral;
    else if (reach_up > highest + margin)
        bars->axis.max = highest + margin;
}

PfChart *pf_forest_finish(const PfForest *self, const char *opening)
{
    PfChart *chart = &self->bars->chart;
    gboolean has_whiskers = FALSE;

    for (guint i = 0; i < self->bars->rows->len; i++)
        has_whiskers |= !isnan(((const PfBar *)self->bars->rows->pdata[i])->low);
    limit_axis(self);
    if (opening != NULL)
        chart->caption = pf_text(self->view->arena, "%s %s", opening,
                                 has_whiskers ? "Whiskers are 95% intervals."
                                              : "One iteration gives no interval.");
    return chart;
}
