#include "kinds/calltree/charts/rank_charts.h"

#include "report/bars.h"
#include "report/heat_map.h"
#include "stats/ranking.h"

#include <math.h>

/* A caller is left out if one of its callees has this share of its excess. */
#define INHERITED_SHARE 0.35

/* Shares of the total: an excess is drawn from the first, and told from the second. */
#define DRAWN_SHARE 0.001
#define TOLD_SHARE 0.02

#define MOST_BARS 8U
#define MOST_MAP_COLUMNS 64U

/* How much longer the slowest rank takes than the mean. */
static double excess(const PfCallProfile *profile, guint node)
{
    return profile->rank_max[node] - profile->inclusive[node];
}

/* Returns: (transfer full): the nodes with the largest excess of their own. */
static GArray *find_uneven(const PfCallView *view, size_t limit)
{
    const PfCallProfile *profile = view->newest;
    guint count = profile->rank_max != NULL && profile->ranks > 1 ? profile->run->node_count : 0;
    g_autofree double *scores = g_new0(double, count);

    for (guint node = 0; node < count; node++) {
        guint parent = profile->run->nodes[node].parent;

        scores[node] = excess(profile, node);
        if (parent == PF_NO_NODE)
            continue;

        gboolean is_mere_root = profile->inclusive[parent] >= profile->total &&
                                profile->exclusive[parent] < TOLD_SHARE * profile->total;
        if (is_mere_root || scores[node] >= INHERITED_SHARE * excess(profile, parent))
            scores[parent] = 0;
    }
    return pf_highest(scores, count, DRAWN_SHARE * profile->total, limit);
}

void pf_calltree_tell_imbalance(const PfCallView *view, PfText *text)
{
    const PfCallProfile *profile = view->newest;
    g_autoptr(GArray) uneven = find_uneven(view, 1);

    if (uneven->len == 0 || excess(profile, pf_index_at(uneven, 0)) < TOLD_SHARE * profile->total)
        return;

    guint node = pf_index_at(uneven, 0);
    pf_text_append(text,
                   " The ranks differ most in `%s`: the slowest takes *%s*, against a mean of %s.",
                   pf_brief_path(view->arena, view->analysis, profile->paths[node]),
                   pf_quantity(profile->rank_max[node], view->unit).text,
                   pf_quantity(profile->inclusive[node], view->unit).text);
}

static void add_imbalance_row(const PfCallView *view, PfBars *bars, guint node)
{
    const PfCallProfile *profile = view->newest;
    PfArena *arena = view->arena;
    PfBar *bar = pf_bars_add(bars, pf_brief_path(arena, view->analysis, profile->paths[node]));
    PfColour colour = pf_call_view_colour(view, profile->run->nodes[node].name);

    bar->estimate = profile->inclusive[node];
    bar->low = fmin(profile->rank_min != NULL ? profile->rank_min[node] : NAN, bar->estimate);
    bar->high = profile->rank_max[node];
    bar->colour = colour != PF_COLOUR_NONE ? colour : PF_COLOUR_MUTED;
    bar->figure = pf_arena_copy(arena, pf_signed_quantity(excess(profile, node), view->unit).text);
    bar->remark =
        pf_arena_printf(arena, "%s× the mean", pf_fixed(bar->high / bar->estimate, 2).text);
    bar->remark_colour = PF_COLOUR_MUTED;
    bar->tooltip = pf_whole_path(arena, view->analysis, profile->paths[node]);
}

static void add_imbalance(const PfCallView *view, const GArray *uneven, PfBlock *parent)
{
    PfBars *bars = pf_bars_new(view->arena, "Fastest, mean and slowest rank");

    bars->axis.title = pf_arena_printf(view->arena, "Inclusive %s", view->noun);
    bars->axis.unit = view->unit;
    bars->axis.includes_zero = TRUE;
    bars->chart.caption = pf_text(view->arena, "Sorted by the slowest rank's excess over the mean, "
                                               "which is the most that balancing could save.");
    for (guint i = 0; i < uneven->len; i++)
        add_imbalance_row(view, bars, pf_index_at(uneven, i));
    pf_add_chart(parent, &bars->chart);
}

static void label_columns(const PfCallView *view, PfHeatMap *map, guint ranks_per_column)
{
    const GArray *ranks = view->newest->run->ranks;

    for (guint column = 0; column < map->column_count; column++)
        map->columns[column].label = pf_arena_printf(
            view->arena, "%u", g_array_index(ranks, guint, (gsize)column * ranks_per_column));
}

/* A cell shows the one of its ranks that is furthest from the mean. */
static void fill_cells(const PfCallView *view, PfHeatMap *map, const GArray *nodes,
                       guint ranks_per_column)
{
    const PfCallProfile *profile = view->newest;
    const GArray *ranks = profile->run->ranks;
    g_autofree double *inclusive = g_new(double, profile->run->node_count);
    g_autofree double *exclusive = g_new(double, profile->run->node_count);

    for (guint position = 0; position < ranks->len; position++) {
        pf_call_profile_on_rank(profile, position, inclusive, exclusive);
        for (guint row = 0; row < nodes->len; row++) {
            guint node = pf_index_at(nodes, row);
            PfHeatCell *cell = pf_heat_map_cell(map, row, position / ranks_per_column);
            double distance = exclusive[node] - profile->exclusive[node];

            if (fabs(distance) <= fabs(cell->value))
                continue;
            cell->value = distance;
            cell->tooltip =
                pf_arena_printf(view->arena, "Rank %u: %s", g_array_index(ranks, guint, position),
                                pf_quantity(exclusive[node], view->unit).text);
        }
    }
}

static void add_rank_map(const PfCallView *view, PfBlock *parent)
{
    const PfCallProfile *profile = view->newest;
    PfArena *arena = view->arena;
    g_autoptr(GArray) nodes =
        pf_highest(profile->exclusive, profile->run->node_count, 0, view->top);
    guint ranks = profile->run->ranks->len;
    guint ranks_per_column = (ranks + MOST_MAP_COLUMNS - 1) / MOST_MAP_COLUMNS;
    PfHeatMap *map = pf_heat_map_new(arena, "The costliest call paths on each rank", nodes->len,
                                     (ranks + ranks_per_column - 1) / ranks_per_column);

    map->column_title = "Rank";
    map->value_title = pf_arena_printf(arena, "Exclusive %s against the mean", view->noun);
    map->unit = view->unit;
    map->neutral = 0;
    for (guint row = 0; row < nodes->len; row++) {
        guint path = profile->paths[pf_index_at(nodes, row)];

        map->rows[row] = (PfHeatLabel){pf_brief_path(arena, view->analysis, path),
                                       pf_whole_path(arena, view->analysis, path)};
    }
    label_columns(view, map, ranks_per_column);
    fill_cells(view, map, nodes, ranks_per_column);

    map->chart.caption = pf_text(arena, "Ranks that take less in a computation wait longer in the "
                                        "communication after it.");
    if (ranks_per_column > 1)
        pf_text_append(map->chart.caption, " A column shows the most extreme of %u ranks.",
                       ranks_per_column);
    pf_add_chart(parent, &map->chart);
}

void pf_calltree_add_ranks(const PfCallView *view, PfBlock *parent)
{
    g_autoptr(GArray) uneven = find_uneven(view, MIN(view->top, MOST_BARS));

    if (uneven->len == 0)
        return;
    pf_add_heading(parent, view->level, "Balance across ranks");
    add_imbalance(view, uneven, parent);
    if (view->newest->run->ranks->len > 1)
        add_rank_map(view, parent);
}
