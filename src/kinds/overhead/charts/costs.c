/* What each collector costs. */
#include "kinds/overhead/analysis/watch.h"
#include "kinds/overhead/charts/group_forest.h"
#include "kinds/overhead/charts/parts.h"
#include "report/heat_map.h"

/* Up to this many overheads each get a row of the ranking; more are averaged by collector. */
#define MOST_RANKED_GROUPS 16

#define MOST_COLLECTORS 16
#define MOST_MAPPED_BENCHMARKS 30

static const char *heading_of(const PfOverheadView *view, const PfCollector *collector)
{
    if (!collector->rounds_up)
        return collector->name;
    return pf_arena_printf(view->arena, "%s (rounds durations up)", collector->name);
}

static void add_full_ranking(const PfOverheadView *view, PfBlock *parent)
{
    PfGroupForest forest = pf_group_forest_new(view, PF_FOREST_OVERHEAD,
                                               "Overhead of each collector, costliest first");
    gboolean has_one_benchmark = pf_names_count(view->benchmarks) == 1;

    for (guint i = 0; i < view->figures->costs->len; i++) {
        const PfCost *cost = view->figures->costs->pdata[i];
        const char *heading = heading_of(view, cost->collector);

        for (guint j = 0; j < cost->groups->len; j++) {
            const PfGroup *group = cost->groups->pdata[j];
            gboolean needs_label = !has_one_benchmark || group->partners != NULL;

            forest.plot.heading = needs_label ? heading : NULL;
            pf_group_forest_add(&forest, group,
                                needs_label ? pf_group_label(view, group) : heading);
        }
    }

    const char *opening =
        pf_arena_printf(view->arena, "Added run time against %s%s.", view->reference,
                        view->most_replicates > 1 ? "; small dots are iterations" : "");
    pf_add_chart(parent, pf_group_forest_finish(&forest, opening));
}

static void add_averaged_ranking(const PfOverheadView *view, PfBlock *parent)
{
    PfGroupForest forest = pf_group_forest_new(view, PF_FOREST_OVERHEAD,
                                               "Overhead of each collector, costliest first");
    size_t shown = MIN(view->figures->costs->len, MOST_COLLECTORS);

    for (size_t i = 0; i < shown; i++)
        pf_group_forest_add_cost(&forest, view->figures->costs->pdata[i]);

    PfChart *chart = pf_group_forest_finish(
        &forest, "Geometric mean of the benchmarks, which are the small dots.");
    pf_text_append_shown(chart->caption, shown, view->figures->costs->len, "collectors");
    pf_add_chart(parent, chart);
}

static void fill_cell(const PfOverheadView *view, PfHeatCell *cell, const PfGroup *group)
{
    PfEstimate ratio = group->overhead.ratio;
    const char *name = pf_arena_printf(view->arena, "%s under %s", pf_group_label(view, group),
                                       group->collector->name);

    cell->value = pf_ratio_as_percent(ratio).value;
    pf_heat_cell_label(cell, view->arena, name, ratio, pf_ratio_in_percent(ratio.value));
}

static void add_map(const PfOverheadView *view, PfBlock *parent)
{
    g_autoptr(PfNames) rows = pf_names_new();
    size_t columns = MIN(view->figures->costs->len, MOST_COLLECTORS);

    for (size_t i = 0; i < columns; i++) {
        const GPtrArray *groups = ((const PfCost *)view->figures->costs->pdata[i])->groups;

        for (guint j = 0; j < groups->len; j++)
            pf_names_add(rows, pf_group_label(view, groups->pdata[j]));
    }

    PfHeatMap *map = pf_heat_map_new(view->arena, "Overhead by benchmark and collector",
                                     MIN(pf_names_count(rows), MOST_MAPPED_BENCHMARKS), columns);
    map->value_title = "Overhead";
    map->unit = "%";
    for (size_t i = 0; i < columns; i++) {
        const PfCost *cost = view->figures->costs->pdata[i];

        map->columns[i] =
            (PfHeatLabel){.label = cost->collector->short_name, .tooltip = cost->collector->name};
        for (guint j = 0; j < cost->groups->len; j++) {
            const char *label = pf_group_label(view, cost->groups->pdata[j]);
            guint row = pf_names_add(rows, label);

            if (row >= map->row_count)
                continue;
            map->rows[row].label = label;
            fill_cell(view, pf_heat_map_cell(map, row, i), cost->groups->pdata[j]);
        }
    }
    map->chart.caption =
        pf_text(view->arena, "Added run time against %s.%s", view->reference,
                view->most_replicates > 1 ? " Figures in brackets are within noise." : "");
    pf_text_append_shown(map->chart.caption, map->row_count, pf_names_count(rows), "rows");
    pf_add_chart(parent, &map->chart);
}

void pf_overhead_add_costs(const PfOverheadView *view, PfBlock *parent)
{
    size_t groups = 0;

    for (guint i = 0; i < view->figures->costs->len; i++)
        groups += ((const PfCost *)view->figures->costs->pdata[i])->groups->len;
    if (groups == 0)
        return;
    pf_overhead_add_heading(view, parent, "What monitoring costs",
                            (const char *[]){PF_OVERHEAD_METRIC, NULL});
    if (groups <= MOST_RANKED_GROUPS) {
        add_full_ranking(view, parent);
    } else {
        add_averaged_ranking(view, parent);
        add_map(view, parent);
    }
}
