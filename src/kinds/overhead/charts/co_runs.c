/* Which benchmarks hurt each other. */
#include "kinds/overhead/analysis/watch.h"
#include "kinds/overhead/charts/group_forest.h"
#include "kinds/overhead/charts/parts.h"
#include "report/heat_map.h"
#include "report/pieces.h"

#include <string.h>

#define LEAST_MAPPED_PAIRS 3
#define MOST_MAPPED_BENCHMARKS 24
#define CHARACTERS_ACROSS_A_MAP 80

static void name_the_worst(const GArray *victims, const GArray *aggressors, PfBlock *parent)
{
    const PfParty *victim = &g_array_index(victims, PfParty, 0);
    const PfParty *aggressor = &g_array_index(aggressors, PfParty, 0);

    if (victim->slowdown <= 1 || aggressor->slowdown <= 1)
        return;
    pf_add_paragraph(parent,
                     "`%s` suffers most: on average it takes *%s* as long in a pair as alone. `%s` "
                     "does the most harm: its partners take *%s* as long.",
                     victim->name, pf_ratio_as_factor(victim->slowdown).text, aggressor->name,
                     pf_ratio_as_factor(aggressor->slowdown).text);
}

/* Returns: (transfer full): the benchmarks of as many of the worst @pairs as a map has room for,
 * in the order of the @victims. */
static PfNames *mapped_names(const GPtrArray *pairs, const GArray *victims)
{
    g_autoptr(PfNames) chosen = pf_names_new();
    PfNames *names = pf_names_new();
    guint id = 0;

    for (guint i = 0; i < pairs->len; i++) {
        const PfGroup *group = pairs->pdata[i];
        const char *members[] = {group->benchmark, group->partners};

        for (size_t j = 0; j < 2 && pf_names_count(chosen) < MOST_MAPPED_BENCHMARKS; j++)
            pf_names_add(chosen, members[j]);
    }
    for (guint i = 0; i < victims->len; i++) {
        if (pf_names_find(chosen, g_array_index(victims, PfParty, i).name, &id))
            pf_names_add(names, g_array_index(victims, PfParty, i).name);
    }
    for (guint i = 0; i < pf_names_count(chosen); i++)
        pf_names_add(names, pf_names_get(chosen, i));
    return names;
}

static gboolean fit_as_headings(const PfNames *names)
{
    size_t longest = 0;

    for (guint i = 0; i < pf_names_count(names); i++)
        longest = MAX(longest, strlen(pf_names_get(names, i)));
    return longest * pf_names_count(names) <= CHARACTERS_ACROSS_A_MAP;
}

/* Where their names do not fit above the columns, the partners go by the numbers of their rows. */
static void label_map(PfHeatMap *map, const PfNames *names)
{
    PfArena *arena = map->chart.arena;
    gboolean is_numbered = !fit_as_headings(names);

    map->row_title = "Benchmark";
    map->column_title = is_numbered ? "Partner, by the number of its row" : "Partner";
    for (guint i = 0; i < pf_names_count(names); i++) {
        const char *name = pf_arena_copy(arena, pf_names_get(names, i));

        map->rows[i].label = is_numbered ? pf_arena_printf(arena, "%u. %s", i + 1, name) : name;
        map->rows[i].tooltip = name;
        map->columns[i] =
            (PfHeatLabel){is_numbered ? pf_arena_printf(arena, "%u", i + 1) : name, name};
    }
}

static void fill_cell(const PfOverheadView *view, PfHeatCell *cell, const PfGroup *group)
{
    PfEstimate ratio = group->slowdown.ratio;

    cell->value = ratio.value;
    pf_heat_cell_label(cell, view->arena, pf_group_label(view, group), ratio,
                       pf_fixed(ratio.value, ratio.value < 10 ? 2 : 1));
}

static void add_map(const PfOverheadView *view, const GPtrArray *pairs, PfBlock *parent)
{
    const GArray *victims = view->figures->victims;
    g_autoptr(PfNames) names = mapped_names(pairs, victims);
    guint count = pf_names_count(names);
    PfHeatMap *map = pf_heat_map_new(view->arena, "Slowdown of each benchmark beside each partner",
                                     count, count);

    map->value_title = "Duration against solo";
    map->unit = "×";
    label_map(map, names);
    /* A pair that ran in both orders shows the worse one, which comes last here. */
    for (guint i = pairs->len; i > 0; i--) {
        const PfGroup *group = pairs->pdata[i - 1];
        guint row = 0;
        guint column = 0;

        if (pf_names_find(names, group->benchmark, &row) &&
            pf_names_find(names, group->partners, &column))
            fill_cell(view, pf_heat_map_cell(map, row, column), group);
    }
    map->chart.caption =
        pf_text(view->arena, "A strong row is a victim, a strong column an aggressor.%s",
                view->most_replicates > 1 ? " Figures in brackets are within noise." : "");
    pf_text_append_shown(map->chart.caption, count, victims->len, "benchmarks");
    name_the_worst(victims, view->figures->aggressors, parent);
    pf_add_chart(parent, &map->chart);
}

static void add_ranking(const PfOverheadView *view, const GPtrArray *pairs, PfBlock *parent)
{
    size_t shown =
        MIN(pairs->len, pairs->len >= LEAST_MAPPED_PAIRS ? view->top / 2 + 1 : view->top);
    PfGroupForest forest =
        pf_group_forest_new(view, PF_FOREST_SLOWDOWN, "Slowdown in pairs, worst first");

    for (size_t i = 0; i < shown; i++)
        pf_group_forest_add_labelled(&forest, pairs->pdata[i]);

    PfChart *chart = pf_group_forest_finish(&forest, "At 1 the partner does no harm.");
    pf_text_append_shown(chart->caption, shown, pairs->len, "slowdowns");
    pf_add_chart(parent, chart);
}

static void add_crowds(const PfOverheadView *view, const GPtrArray *crowds, PfBlock *parent)
{
    static const PfColumn columns[] = {
        {"Benchmark", PF_COLUMN_NAME},
        {"Beside", PF_COLUMN_NAME},
        {"Collector", PF_COLUMN_NAME},
        {"Duration", PF_COLUMN_NUMBER},
        {"Against solo", PF_COLUMN_NUMBER},
        {"95% interval", PF_COLUMN_NUMBER},
        {NULL},
    };
    PfTable *table = pf_table_new(view->arena, "Slowdown in sets of three or more, worst first");
    size_t shown = MIN(crowds->len, 2 * view->top);

    pf_table_add_columns(table, columns);
    for (size_t i = 0; i < shown; i++) {
        const PfGroup *group = crowds->pdata[i];
        PfTableRow *row = pf_table_add_row(table);

        pf_facets_add(&row->facets, PF_FACET_BENCHMARK, group->benchmark);
        pf_cell_name(row, group->benchmark, NULL)->swatch =
            pf_overhead_colour(view, group->benchmark);
        pf_cell_name(row, group->partners, NULL);
        pf_cell_name(row, group->collector->name, NULL);
        pf_cell_quantity(row, group->duration.mean, "s");
        pf_cell_ratio(row, group->slowdown.ratio, pf_ratio_as_factor);
        pf_cell_interval(row, group->slowdown.ratio, pf_ratio_as_factor);
    }
    table->caption = pf_text(view->arena, "Bold figures are beyond noise.");
    pf_text_append_shown(table->caption, shown, crowds->len, "slowdowns");
    pf_add_table(parent, table);
}

void pf_overhead_add_co_runs(const PfOverheadView *view, PfBlock *parent)
{
    g_autoptr(GPtrArray) pairs = g_ptr_array_new();
    g_autoptr(GPtrArray) crowds = g_ptr_array_new();

    if (pf_names_count(view->sets) == 1)
        return;
    for (guint i = 0; i < view->figures->co_runs->len; i++) {
        PfGroup *group = view->figures->co_runs->pdata[i];

        g_ptr_array_add(group->is_pair ? pairs : crowds, group);
    }
    pf_overhead_add_heading(view, parent, "Running together",
                            (const char *[]){PF_SLOWDOWN_METRIC, NULL});
    if (view->figures->co_runs->len == 0)
        pf_add_paragraph(parent, "There is no slowdown to give: no benchmark of a co-run set also "
                                 "has a timed solo run under the same collector.");
    if (pairs->len >= LEAST_MAPPED_PAIRS)
        add_map(view, pairs, parent);
    if (pairs->len > 0)
        add_ranking(view, pairs, parent);
    if (crowds->len > 0)
        add_crowds(view, crowds, parent);
}
