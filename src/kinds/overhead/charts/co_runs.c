/* Which benchmarks hurt each other. */
#include "kinds/overhead/analysis/watch.h"
#include "kinds/overhead/charts/forest.h"
#include "kinds/overhead/charts/parts.h"
#include "report/heat_map.h"

#include <math.h>
#include <string.h>

#define LEAST_MAPPED_PAIRS 3
#define MOST_MAPPED_BENCHMARKS 24
#define CHARACTERS_ACROSS_A_MAP 80

/* A benchmark as a victim or as an aggressor, over all its pairs. */
typedef struct {
    const char *name;
    PfMoments log_slowdown;
} Party;

static gboolean is_pair(const PfOverheadView *view, const PfGroup *group)
{
    guint id = 0;

    return strchr(group->partners, ':') == NULL ||
           pf_names_find(view->benchmarks, group->partners, &id);
}

static int worst_first(gconstpointer a, gconstpointer b)
{
    return pf_order(((const Party *)b)->log_slowdown.mean, ((const Party *)a)->log_slowdown.mean);
}

/* Returns: (transfer full): the Parties on one side of the @pairs, worst first. */
static GArray *rank_parties(const GPtrArray *pairs, gboolean as_aggressors)
{
    g_autoptr(PfNames) names = pf_names_new();
    GArray *parties = g_array_new(FALSE, TRUE, sizeof(Party));

    for (guint i = 0; i < pairs->len; i++) {
        const PfGroup *group = pairs->pdata[i];
        const char *name = as_aggressors ? group->partners : group->benchmark;
        guint id = pf_names_add(names, name);

        g_array_set_size(parties, pf_names_count(names));
        g_array_index(parties, Party, id).name = name;
        pf_moments_add(&g_array_index(parties, Party, id).log_slowdown,
                       log(group->slowdown.ratio.value));
    }
    g_array_sort(parties, worst_first);
    return parties;
}

static void name_the_worst(const GArray *victims, const GArray *aggressors, PfBlock *parent)
{
    const Party *victim = &g_array_index(victims, Party, 0);
    const Party *aggressor = &g_array_index(aggressors, Party, 0);

    if (victim->log_slowdown.mean <= 0 || aggressor->log_slowdown.mean <= 0)
        return;
    pf_add_paragraph(parent,
                     "`%s` suffers most: on average it takes *%s* as long in a pair as alone. `%s` "
                     "does the most harm: its partners take *%s* as long.",
                     victim->name, pf_ratio_as_factor(exp(victim->log_slowdown.mean)).text,
                     aggressor->name, pf_ratio_as_factor(exp(aggressor->log_slowdown.mean)).text);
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
        if (pf_names_find(chosen, g_array_index(victims, Party, i).name, &id))
            pf_names_add(names, g_array_index(victims, Party, i).name);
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
    g_autoptr(GArray) victims = rank_parties(pairs, FALSE);
    g_autoptr(GArray) aggressors = rank_parties(pairs, TRUE);
    g_autoptr(PfNames) names = mapped_names(pairs, victims);
    guint count = pf_names_count(names);
    PfHeatMap *map = pf_heat_map_new(view->arena, "Slowdown of each benchmark beside each partner",
                                     count, count);

    map->value_title = "Duration against solo";
    map->unit = "×";
    map->neutral = 1;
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
    name_the_worst(victims, aggressors, parent);
    pf_add_chart(parent, &map->chart);
}

static void add_ranking(const PfOverheadView *view, const GPtrArray *pairs, PfBlock *parent)
{
    size_t shown =
        MIN(pairs->len, pairs->len >= LEAST_MAPPED_PAIRS ? view->top / 2 + 1 : view->top);
    PfForest forest = pf_forest_new(view, PF_FOREST_SLOWDOWN, "Slowdown in pairs, worst first");

    for (size_t i = 0; i < shown; i++)
        pf_forest_add_labelled_group(&forest, pairs->pdata[i]);

    PfChart *chart = pf_forest_finish(&forest, "At 1 the partner does no harm.");
    pf_text_append_shown(chart->caption, shown, pairs->len, "slowdowns");
    pf_add_chart(parent, chart);
}

static void add_crowds(const PfOverheadView *view, const GPtrArray *crowds, PfBlock *parent)
{
    PfTable *table = pf_table_new(view->arena, "Slowdown in sets of three or more, worst first");
    size_t shown = MIN(crowds->len, 2 * view->top);

    pf_table_add_column(table, PF_COLUMN_NAME, "Benchmark");
    pf_table_add_column(table, PF_COLUMN_NAME, "Beside");
    pf_table_add_column(table, PF_COLUMN_NAME, "Collector");
    pf_table_add_column(table, PF_COLUMN_NUMBER, "Duration");
    pf_table_add_column(table, PF_COLUMN_NUMBER, "Against solo");
    pf_table_add_column(table, PF_COLUMN_NUMBER, "95% interval");
    for (size_t i = 0; i < shown; i++) {
        const PfGroup *group = crowds->pdata[i];
        PfTableRow *row = pf_table_add_row(table);

        pf_facets_add(&row->facets, PF_FACET_BENCHMARK, group->benchmark);
        pf_cell_name(row, group->benchmark, NULL)->swatch =
            pf_benchmark_colour(view, group->benchmark);
        pf_cell_name(row, group->partners, NULL);
        pf_cell_name(row, group->collector, NULL);
        pf_cell_quantity(row, group->duration.mean, "s");
        pf_cell_ratio(row, group->slowdown.ratio, pf_ratio_as_factor);
        pf_cell_interval(row, group->slowdown.ratio, pf_ratio_as_factor);
    }
    table->caption = pf_text(view->arena, "Coloured figures are beyond noise.");
    pf_text_append_shown(table->caption, shown, crowds->len, "slowdowns");
    pf_add_table(parent, table);
}

void pf_overhead_add_co_runs(const PfOverheadView *view, PfBlock *parent)
{
    g_autoptr(GPtrArray) pairs = g_ptr_array_new();
    g_autoptr(GPtrArray) crowds = g_ptr_array_new();

    if (pf_names_count(view->sets) == 1)
        return;
    for (guint i = 0; i < view->co_runs->len; i++)
        g_ptr_array_add(is_pair(view, view->co_runs->pdata[i]) ? pairs : crowds,
                        view->co_runs->pdata[i]);
    pf_overhead_add_heading(view, parent, "Running together",
                            (const char *[]){PF_SLOWDOWN_METRIC, NULL});
    if (view->co_runs->len == 0)
        pf_add_paragraph(parent, "There is no slowdown to give: no benchmark of a co-run set also "
                                 "has a timed solo run under the same collector.");
    if (pairs->len >= LEAST_MAPPED_PAIRS)
        add_map(view, pairs, parent);
    if (pairs->len > 0)
        add_ranking(view, pairs, parent);
    if (crowds->len > 0)
        add_crowds(view, crowds, parent);
}
