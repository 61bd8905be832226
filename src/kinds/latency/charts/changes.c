#include "kinds/latency/charts/changes.h"

#include "report/bars.h"
#include "report/pieces.h"
#include "stats/ranking.h"

#include <math.h>

#define MOST_CHANGED_STAGES 5

static gboolean is_compared(const PfWatched *watched)
{
    return watched->check != NULL && !isnan(watched->check->before);
}

/* Returns: (nullable): the worst check among the series with that @breakdown; NULL stands for all.
 */
static const PfCheck *worst_check(const PfLatencyPath *path, const char *breakdown)
{
    const PfCheck *worst = NULL;

    for (guint i = 0; i < path->watched->len; i++) {
        const PfWatched *watched = path->watched->pdata[i];

        if (is_compared(watched) &&
            (breakdown == NULL || g_strcmp0(watched->breakdown, breakdown) == 0) &&
            (worst == NULL || pf_check_order(watched->check, worst) < 0))
            worst = watched->check;
    }
    return worst;
}

gboolean pf_has_changes(const PfSourcePath *side)
{
    return worst_check(side->path, NULL) != NULL;
}

static void add_run_range(PfTableRow *row, const PfWatched *watched)
{
    double lowest = INFINITY;
    double highest = -INFINITY;

    for (guint i = 0; i < watched->replicates->len; i++) {
        lowest = fmin(lowest, g_array_index(watched->replicates, PfReplicate, i).value);
        highest = fmax(highest, g_array_index(watched->replicates, PfReplicate, i).value);
    }
    pf_cell_text(row, watched->replicates->len < 2
                          ? "one run"
                          : pf_arena_printf(row->arena, "%s to %s",
                                            pf_quantity(lowest, watched->unit).text,
                                            pf_quantity(highest, watched->unit).text))
        ->colour = PF_COLOUR_MUTED;
}

static void add_change_row(PfTable *table, const PfWatched *watched, const char *usual_reference)
{
    const PfCheck *check = watched->check;
    const char *reference = pf_check_against(check);
    PfTableRow *row = pf_table_add_row(table);

    pf_cell_text(row, pf_check_shown_metric(check, table->arena));
    pf_cell_text(row, g_str_equal(reference, usual_reference) ? "" : reference);
    pf_cell_quantity(row, check->before, check->unit);
    pf_cell_quantity(row, check->after, check->unit);
    add_run_range(row, watched);
    /* With another origin, the percentage would be misread as a share of the figure itself. */
    if (watched->origin == 0)
        pf_cell_figure(row, check->change, pf_check_change(check))->strong = TRUE;
    else
        pf_cell_text(row, "");
    pf_cell_verdict(row, check);
}

static PfTable *tabulate_changes(const PfLatencyView *view, const PfSourcePath *side)
{
    static const PfColumn columns[] = {
        {"Statistic", PF_COLUMN_TEXT},  {"Against", PF_COLUMN_NAME},
        {"Before", PF_COLUMN_NUMBER},   {"Now", PF_COLUMN_NUMBER},
        {"Its runs", PF_COLUMN_NUMBER}, {"Change", PF_COLUMN_NUMBER},
        {"Verdict", PF_COLUMN_TEXT},    {NULL},
    };
    const char *reference = pf_check_against(worst_check(side->path, NULL));
    PfTable *table = pf_table_new(
        view->arena, pf_arena_printf(view->arena, "%s against %s", side->source->name, reference));

    table->keeps_order = TRUE;
    table->caption = pf_text(view->arena, "Each figure is the median over that side's runs.");
    pf_table_add_columns(table, columns);
    for (guint i = 0; i < side->path->watched->len; i++) {
        if (is_compared(side->path->watched->pdata[i]))
            add_change_row(table, side->path->watched->pdata[i], reference);
    }
    pf_table_drop_empty_columns(table);
    return table;
}

/* Returns: (transfer full): a PfPart for each part of either side, whose value is its change. */
static GArray *subtract_parts(const PfCheck *check)
{
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(PfPart));
    g_autoptr(GHashTable) positions = g_hash_table_new(g_str_hash, g_str_equal);

    g_array_append_vals(changes, check->watched->parts, check->watched->part_count);
    for (guint i = 0; i < changes->len; i++)
        g_hash_table_insert(positions, (gpointer)check->watched->parts[i].name,
                            GUINT_TO_POINTER(i));
    for (size_t i = 0; i < check->parts_before_count; i++) {
        PfPart before = check->parts_before[i];
        gpointer position = NULL;

        before.value = -before.value;
        if (g_hash_table_lookup_extended(positions, before.name, NULL, &position))
            g_array_index(changes, PfPart, GPOINTER_TO_UINT(position)).value += before.value;
        else
            g_array_append_val(changes, before);
    }
    return changes;
}

static PfChart *chart_stages(const PfLatencyView *view, const PfCheck *check, const char *what)
{
    PfArena *arena = view->arena;
    const char *noun = view->traffic->is_pipeline ? "stage" : view->traffic->stage;
    PfBars *bars =
        pf_bars_new(arena, pf_arena_printf(arena, "Change in the %s, by %s", what, noun));
    g_autoptr(GArray) changes = subtract_parts(check);
    g_autofree double *sizes = g_new(double, changes->len);

    for (guint i = 0; i < changes->len; i++)
        sizes[i] = fabs(g_array_index(changes, PfPart, i).value);

    g_autoptr(GArray) largest = pf_highest(sizes, changes->len, -1, MOST_CHANGED_STAGES);
    for (guint i = 0; i < largest->len; i++) {
        const PfPart *part = &g_array_index(changes, PfPart, pf_index_at(largest, i));
        PfBar *bar = pf_bars_add(bars, part->shown != NULL ? part->shown : part->name);
        gboolean is_culprit = check->is_told && g_strcmp0(check->culprit, part->name) == 0;

        pf_bar_add_segment(bar, part->value, is_culprit ? pf_check_colour(check) : PF_COLOUR_FAINT);
        bar->figure = pf_arena_copy(arena, pf_signed_quantity(part->value, "ms").text);
    }
    bars->axis.title = "Change";
    bars->axis.unit = "ms";
    bars->axis.includes_zero = TRUE;
    bars->chart.caption = pf_text(arena, "In a typical run, against %s.", pf_check_against(check));
    pf_text_append_shown(bars->chart.caption, largest->len, changes->len,
                         pf_arena_printf(arena, "%ss", noun));
    return &bars->chart;
}

static void add_stage_changes(const PfLatencyView *view, PfBlock *parent, const PfSourcePath *side)
{
    const PfStatistic statistics[] = {{.type = PF_STATISTIC_MEAN}, pf_headline_statistic()};
    const char *const words[] = {"mean", "tail"};
    PfBlock *grid = NULL;

    for (size_t i = 0; i < G_N_ELEMENTS(statistics); i++) {
        const PfWatched *series = pf_series_of(side->profile, side->path, statistics[i]);
        const PfCheck *check =
            series->part_count > 1 ? worst_check(side->path, series->breakdown) : NULL;

        if (check == NULL || check->parts_before_count == 0)
            continue;
        if (grid == NULL)
            grid = pf_add_grid(parent, 2);
        pf_add_chart(grid, chart_stages(view, check, words[i]));
        grid->columns = grid->children->len;
    }
}

void pf_add_changes(const PfLatencyView *view, PfBlock *parent, const PfSourcePath *side)
{
    pf_facets_add(&parent->facets, "source", side->source->name);
    pf_add_table(parent, tabulate_changes(view, side));
    if (worst_check(side->path, NULL)->is_told)
        add_stage_changes(view, parent, side);
}
