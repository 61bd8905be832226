#include "kinds/overhead/charts/group_forest.h"

static PfFigure seconds_figure(double seconds)
{
    return pf_quantity(seconds, "s");
}

PfGroupForest pf_group_forest_new(const PfOverheadView *view, PfGroupForestType type,
                                  const char *title)
{
    static const PfForestAxis axes[] = {
        [PF_FOREST_DURATION] = {.title = "Duration", .unit = "s", .spell = seconds_figure},
        [PF_FOREST_OVERHEAD] = {.title = "Overhead", .unit = "%", .spell = pf_overhead_figure},
        [PF_FOREST_SLOWDOWN] = {.title = "Duration against solo",
                                .unit = "×",
                                .neutral = 1,
                                .spell = pf_ratio_as_factor},
    };

    return (PfGroupForest){
        .view = view, .type = type, .plot = pf_forest_new(view->arena, title, axes[type])};
}

static PfBar *add_ratio_row(const PfGroupForest *self, const char *label, const char *name,
                            PfEstimate ratio, const GArray *dots, PfColour colour)
{
    gboolean is_in_percent = self->type == PF_FOREST_OVERHEAD;
    PfBar *row = pf_forest_add(&self->plot, label, name,
                               is_in_percent ? pf_ratio_as_percent(ratio) : ratio, colour);

    pf_forest_add_dots(row, (const double *)dots->data, dots->len);
    for (guint i = 0; is_in_percent && i < row->replicates->len; i++)
        g_array_index(row->replicates, double, i) =
            100 * (g_array_index(row->replicates, double, i) - 1);
    row->remark = pf_ratio_word(ratio);
    row->remark_colour = pf_estimate_includes(ratio, 1) ? PF_COLOUR_MUTED : PF_COLOUR_INK;
    return row;
}

static PfBar *add_duration_row(const PfGroupForest *self, const PfGroup *group, const char *label,
                               const char *name, PfColour colour)
{
    PfBar *row =
        pf_forest_add(&self->plot, label, name, pf_estimate_mean(&group->duration), PF_COLOUR_INK);
    const PfCheck *check = pf_group_check(group);

    pf_forest_add_dots(row, (const double *)group->durations->data, group->durations->len);
    pf_bar_add_segment(row, row->estimate, colour);
    if (isnan(row->low))
        row->estimate = NAN;
    if (check != NULL) {
        row->remark = pf_group_verdict(self->view, group);
        row->remark_colour = pf_check_colour(check);
    } else if (!self->view->is_judged && !isnan(group->overhead.ratio.value)) {
        double added_s = group->duration.mean - group->overhead.reference->duration.mean;

        row->remark = pf_arena_copy(row->arena, pf_signed_quantity(added_s, "s").text);
        row->remark_colour = PF_COLOUR_MUTED;
    }
    return row;
}

static const PfRatioToReference *comparison_of(const PfGroupForest *self, const PfGroup *group)
{
    return self->type == PF_FOREST_OVERHEAD ? &group->overhead : &group->slowdown;
}

static PfBar *add_group_row(const PfGroupForest *self, const PfGroup *group, const char *label,
                            PfColour colour)
{
    const PfRatioToReference *comparison = comparison_of(self, group);
    const char *name = pf_arena_printf(self->view->arena, "%s, %s",
                                       pf_group_label(self->view, group), group->collector->name);

    if (self->type == PF_FOREST_DURATION)
        return add_duration_row(self, group, label, name, colour);
    return add_ratio_row(self, label, name, comparison->ratio, comparison->replicates, colour);
}

static gboolean has_figure(const PfGroupForest *self, const PfGroup *group)
{
    if (group == NULL || group->duration.count == 0)
        return FALSE;
    return self->type == PF_FOREST_DURATION || !isnan(comparison_of(self, group)->ratio.value);
}

static void mark_as_baseline(const PfGroupForest *self, PfBar *row)
{
    row->label = "";
    row->detail = pf_arena_printf(self->view->arena, "in %s", self->view->baseline->source->name);
    row->tooltip = pf_arena_printf(self->view->arena, "%s, %s", row->tooltip, row->detail);
    row->remark = self->type == PF_FOREST_DURATION ? NULL : row->remark;
    row->remark_colour = PF_COLOUR_MUTED;
}

PfBar *pf_group_forest_add(const PfGroupForest *self, const PfGroup *group, const char *label)
{
    const PfGroup *before = pf_baseline_group(self->view, group);
    PfBar *row =
        add_group_row(self, group, label, pf_overhead_colour(self->view, group->benchmark));

    if (has_figure(self, before))
        mark_as_baseline(self, add_group_row(self, before, label,
                                             self->type == PF_FOREST_DURATION ? PF_COLOUR_FAINT
                                                                              : PF_COLOUR_MUTED));
    return row;
}

void pf_group_forest_add_labelled(const PfGroupForest *self, const PfGroup *group)
{
    PfBar *row = pf_group_forest_add(self, group, pf_group_label(self->view, group));

    row->detail =
        group->is_unmonitored || group->collector->is_unknown ? NULL : group->collector->name;
}

/* The dots are the benchmarks, or the iterations of the only one. */
static PfBar *add_cost_row(const PfGroupForest *self, const PfCost *cost, PfColour colour)
{
    const PfGroup *first = cost->groups->pdata[0];
    const char *name = cost->collector->name;
    g_autoptr(GArray) benchmarks = g_array_new(FALSE, FALSE, sizeof(double));

    for (guint i = 0; i < cost->groups->len; i++)
        g_array_append_val(benchmarks, ((PfGroup *)cost->groups->pdata[i])->overhead.ratio.value);
    return add_ratio_row(self, name, name, cost->ratio,
                         benchmarks->len > 1 ? benchmarks : first->overhead.replicates, colour);
}

PfBar *pf_group_forest_add_cost(const PfGroupForest *self, const PfCost *cost)
{
    const PfOverheadView *baseline = self->view->baseline;
    PfBar *row = add_cost_row(self, cost, PF_COLOUR_INK);

    row->detail = cost->collector->rounds_up ? "rounds up" : NULL;
    for (guint i = 0; baseline != NULL && i < baseline->figures->costs->len; i++) {
        const PfCost *before = baseline->figures->costs->pdata[i];

        if (g_str_equal(before->collector->name, cost->collector->name))
            mark_as_baseline(self, add_cost_row(self, before, PF_COLOUR_MUTED));
    }
    return row;
}

void pf_group_forest_count(const PfGroupForest *self, size_t shown, size_t count)
{
    PfChart *chart = &self->plot.bars->chart;

    if (shown < count)
        chart->title = pf_arena_printf(chart->arena, "%s: %zu of %s", chart->title, shown,
                                       pf_count(count).text);
}

PfChart *pf_group_forest_finish(const PfGroupForest *self, const char *opening)
{
    PfChart *chart = pf_forest_finish(&self->plot);

    if (self->type == PF_FOREST_DURATION)
        self->plot.bars->axis.min = 0;
    if (opening != NULL)
        chart->caption =
            pf_text(self->view->arena, "%s %s", opening,
                    pf_forest_has_whiskers(&self->plot) ? "Whiskers are 95% intervals."
                                                        : "One iteration gives no interval.");
    return chart;
}
