#include "kinds/calltree/charts/rank_charts.h"

#include "kinds/calltree/analysis/balance.h"
#include "report/bars.h"
#include "report/heat_map.h"
#include "stats/ranking.h"

#include <math.h>

/* Of the total: the slowest rank's excess is told from this share on. */
#define TOLD_SHARE 0.02

#define MOST_BARS 8U
#define MOST_MAP_COLUMNS 64U

void pf_calltree_tell_imbalance(const PfCallView *view, PfText *text)
{
    g_autoptr(GArray) paths = pf_find_uneven_paths(view->analysis, 1);
    const PfUnevenPath *uneven = (const PfUnevenPath *)paths->data;

    if (paths->len == 0 || uneven->highest - uneven->mean < TOLD_SHARE * view->side->total)
        return;
    pf_text_append(
        text, " The ranks differ most in `%s`: the slowest takes *%s*, against a mean of %s.",
        pf_call_view_text(view, view->index->labels[uneven->path], PF_LONGEST_IN_SENTENCE),
        pf_quantity(uneven->highest, view->unit).text, pf_quantity(uneven->mean, view->unit).text);
}

static void add_imbalance_row(const PfCallView *view, PfBars *bars, const PfUnevenPath *uneven)
{
    PfArena *arena = view->arena;
    PfBar *bar = pf_bars_add(bars, pf_call_view_label(view, uneven->path));
    PfColour colour = pf_call_view_colour(view, uneven->path);

    bar->estimate = uneven->mean;
    bar->low = uneven->lowest;
    bar->high = uneven->highest;
    bar->colour = colour != PF_COLOUR_NONE ? colour : PF_COLOUR_MUTED;
    bar->figure =
        pf_arena_copy(arena, pf_signed_quantity(uneven->highest - uneven->mean, view->unit).text);
    bar->remark =
        pf_arena_printf(arena, "%s× the mean", pf_fixed(bar->high / bar->estimate, 2).text);
    bar->remark_colour = PF_COLOUR_MUTED;
    bar->tooltip = pf_call_view_subject(view, uneven->path);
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
        add_imbalance_row(view, bars, &g_array_index(uneven, PfUnevenPath, i));
    pf_add_chart(parent, &bars->chart);
}

/* @values are by rank. A cell shows the slowest of its ranks. */
static void fill_row(const PfCallView *view, PfHeatMap *map, guint row, const double *values,
                     guint ranks_per_column)
{
    const GArray *ranks = view->analysis->newest->run->ranks;
    double fastest = INFINITY;

    for (guint i = 0; i < ranks->len; i++)
        fastest = fmin(fastest, values[i]);
    for (guint i = 0; i < ranks->len; i++) {
        PfHeatCell *cell = pf_heat_map_cell(map, row, i / ranks_per_column);
        if (values[i] - fastest <= cell->value)
            continue;

        cell->value = values[i] - fastest;
        cell->tooltip = pf_arena_printf(view->arena, "Rank %u: %s", g_array_index(ranks, guint, i),
                                        pf_quantity(values[i], view->unit).text);
    }
}

static void add_rank_map(const PfCallView *view, PfBlock *parent)
{
    PfArena *arena = view->arena;
    const GArray *ranks = view->analysis->newest->run->ranks;

    g_autoptr(GArray) paths =
        pf_highest(view->side->exclusive, view->index->path_count, 0, view->top);
    g_autofree double *values = pf_values_by_rank(view->analysis, paths);
    guint ranks_per_column = (ranks->len + MOST_MAP_COLUMNS - 1) / MOST_MAP_COLUMNS;
    PfHeatMap *map = pf_heat_map_new(arena, "The costliest call paths on each rank", paths->len,
                                     (ranks->len + ranks_per_column - 1) / ranks_per_column);

    map->column_title = "Rank";
    map->value_title = pf_arena_printf(arena, "Exclusive %s beyond the fastest rank's", view->noun);
    map->unit = view->unit;
    for (guint column = 0; column < map->column_count; column++)
        map->columns[column].label = pf_arena_printf(
            arena, "%u", g_array_index(ranks, guint, (gsize)column * ranks_per_column));
    for (guint row = 0; row < paths->len; row++) {
        guint path = pf_index_at(paths, row);

        map->rows[row] = (PfHeatLabel){.label = pf_call_view_label(view, path),
                                       .tooltip = pf_call_view_subject(view, path)};
        fill_row(view, map, row, values + (size_t)row * ranks->len, ranks_per_column);
    }

    map->chart.caption = pf_text(arena, "Ranks that take less in a computation wait longer in the "
                                        "communication after it.");
    if (ranks_per_column > 1)
        pf_text_append(map->chart.caption, " A column shows the slowest of %u ranks.",
                       ranks_per_column);
    pf_add_chart(parent, &map->chart);
}

void pf_calltree_add_ranks(const PfCallView *view, PfBlock *parent)
{
    g_autoptr(GArray) uneven = pf_find_uneven_paths(view->analysis, MIN(view->top, MOST_BARS));

    if (uneven->len == 0)
        return;
    pf_add_heading(parent, view->level, "Balance across ranks");
    add_imbalance(view, uneven, parent);
    if (view->analysis->newest->run->ranks->len > 1)
        add_rank_map(view, parent);
}
