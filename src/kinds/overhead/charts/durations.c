/* How long the runs took. */
#include "kinds/overhead/analysis/watch.h"
#include "kinds/overhead/charts/group_forest.h"
#include "kinds/overhead/charts/group_table.h"
#include "kinds/overhead/charts/parts.h"

#include <math.h>

/* The sources share them. */
#define MOST_DETAILED_BENCHMARKS 16

#define MOST_ROWS_OF_A_BENCHMARK 16

/* A taller chart would have to shrink to fit on paper. */
#define ROWS_OF_A_FULL_CHART 14

/* Returns: (transfer container): the timed groups of a benchmark that are in its plainest set. */
static GPtrArray *plain_groups(const GPtrArray *groups)
{
    const PfGroup *plainest = pf_plainest_group(groups);
    GPtrArray *plain = g_ptr_array_new();

    for (guint i = 0; plainest != NULL && i < groups->len; i++) {
        PfGroup *group = groups->pdata[i];

        if (group->duration.count > 0 && g_str_equal(group->set, plainest->set))
            g_ptr_array_insert(plain, group == plainest ? 0 : -1, group);
    }
    g_ptr_array_set_size(plain, (gint)MIN(plain->len, MOST_ROWS_OF_A_BENCHMARK));
    return plain;
}

static void add_benchmark_charts(const PfOverheadView *view, const GPtrArray *plain,
                                 PfBlock *parent)
{
    const PfGroup *first = plain->pdata[0];
    const char *label = pf_group_label(view, first);
    PfGroupForest seconds = pf_group_forest_new(
        view, PF_FOREST_DURATION, pf_arena_printf(view->arena, "%s: duration", label));
    PfGroupForest percent = pf_group_forest_new(
        view, PF_FOREST_OVERHEAD, pf_arena_printf(view->arena, "%s: overhead", label));
    PfBlock *grid = pf_add_grid(parent, 2);

    pf_facets_add(&grid->facets, PF_FACET_BENCHMARK, first->benchmark);
    for (guint i = 0; i < plain->len; i++) {
        const PfGroup *group = plain->pdata[i];

        pf_group_forest_add(&seconds, group, group->collector->name)->remark = NULL;
        if (!isnan(group->overhead.ratio.value))
            pf_group_forest_add(&percent, group, group->collector->name)->remark = NULL;
    }
    pf_add_chart(grid, pf_group_forest_finish(&seconds, NULL));
    if (percent.plot.bars->rows->len > 0)
        pf_add_chart(grid, pf_group_forest_finish(&percent, NULL));
}

/* @timed holds the plain groups of each benchmark that has any. */
static void add_benchmarks_one_by_one(const PfOverheadView *view, const GPtrArray *timed,
                                      PfBlock *parent)
{
    PfBlock *fold = pf_add_page_fold(parent, "Each benchmark under each collector");
    size_t shown = MIN(timed->len, MOST_DETAILED_BENCHMARKS / view->shares);

    for (size_t i = 0; i < shown; i++)
        add_benchmark_charts(view, timed->pdata[i], fold);
    if (shown < timed->len)
        pf_text_append_shown(pf_add_paragraph(fold, "The key `benchmark` picks others.")->text,
                             shown, timed->len, "benchmarks");
}

static void add_overview(const PfOverheadView *view, const GPtrArray *timed, PfBlock *parent)
{
    PfGroupForest forest = pf_group_forest_new(
        view, PF_FOREST_DURATION,
        timed->len > view->top ? "The most telling durations" : "Duration of each benchmark");
    size_t shown = MIN(timed->len, view->top);

    for (size_t i = 0; i < shown; i++) {
        const PfGroup *group = ((const GPtrArray *)timed->pdata[i])->pdata[0];

        pf_group_forest_add_labelled(&forest, group);
    }

    PfChart *chart = pf_group_forest_finish(&forest, "Each benchmark where it is least disturbed.");
    pf_text_append_shown(chart->caption, shown, timed->len, "benchmarks");
    pf_add_chart(parent, chart);
}

/* Adds a chart of the benchmarks from @first on, until it is full. Returns: the next one. */
static guint add_all_collectors(const PfOverheadView *view, const GPtrArray *timed, guint first,
                                PfBlock *parent)
{
    PfGroupForest forest = pf_group_forest_new(
        view, PF_FOREST_DURATION,
        first == 0 ? "Duration under each collector" : "Duration under each collector, continued");
    guint next = first;

    while (next < timed->len && forest.plot.bars->rows->len < ROWS_OF_A_FULL_CHART) {
        const GPtrArray *plain = timed->pdata[next++];

        forest.plot.heading = pf_group_label(view, plain->pdata[0]);
        for (guint i = 0; i < plain->len; i++)
            pf_group_forest_add(&forest, plain->pdata[i],
                                ((const PfGroup *)plain->pdata[i])->collector->name);
    }

    const char *opening =
        view->figures->costs->len > 0 && !view->is_judged
            ? pf_arena_printf(view->arena, "The last column is the time added to that under %s.",
                              view->reference)
            : "Wall-clock time of a run.";
    pf_add_chart(parent, pf_group_forest_finish(&forest, opening));
    return next;
}

void pf_overhead_add_durations(const PfOverheadView *view, PfBlock *parent)
{
    g_autoptr(GPtrArray) timed = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) benchmarks = pf_telling_benchmarks(view);
    size_t rows = 0;

    for (guint i = 0; i < benchmarks->len; i++) {
        const PfGroup *plainest = benchmarks->pdata[i];
        GPtrArray *plain = plain_groups(
            view->by_benchmark->pdata[pf_names_add(view->benchmarks, plainest->benchmark)]);

        rows += plain->len;
        g_ptr_array_add(timed, plain);
    }
    if (rows == 0 && view->figures->failed_runs == 0)
        return;
    pf_overhead_add_heading(view, parent, "Durations", (const char *[]){PF_DURATION_METRIC, NULL});
    if (rows > timed->len && rows <= PF_MOST_PRINTED_GROUPS) {
        for (guint next = 0; next < timed->len;)
            next = add_all_collectors(view, timed, next, parent);
    } else if (timed->len > 1 || (timed->len == 1 && view->baseline != NULL)) {
        add_overview(view, timed, parent);
    }
    if (rows > timed->len && rows > PF_MOST_PRINTED_GROUPS)
        add_benchmarks_one_by_one(view, timed, parent);
    pf_overhead_add_group_table(view, parent);
}
