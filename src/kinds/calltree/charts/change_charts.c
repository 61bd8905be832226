#include "kinds/calltree/charts/change_charts.h"

#include "kinds/calltree/charts/flames.h"
#include "stats/ranking.h"

#include <math.h>

/* The table shows all clear changes within `top`, and fills up to so many rows with unclear ones.
 */
#define LEAST_ROWS 5U
#define LEAST_BARS 3U
#define MOST_LISTED_PATHS 6U

gboolean pf_calltree_has_clear_change(const PfCallView *view)
{
    return view->changes != NULL && view->changes->ranked->len > 0 &&
           pf_call_changes_ranked(view->changes, 0)->shift != PF_SHIFT_NONE;
}

static const char *brief_name(const PfCallView *view, const PfPathChange *change)
{
    return pf_brief_path(view->arena, change->analysis, change->path);
}

static PfColour colour_of(const PfPathChange *change, PfColour otherwise)
{
    if (change->shift == PF_SHIFT_NONE)
        return otherwise;
    return change->shift == PF_SHIFT_UP ? PF_COLOUR_BAD : PF_COLOUR_GOOD;
}

static const char *word_for(const PfPathChange *change)
{
    if (isnan(change->before) || isnan(change->after))
        return isnan(change->before) ? "new" : "gone";
    if (change->shift == PF_SHIFT_NONE)
        return "unclear";
    return change->shift == PF_SHIFT_UP ? "rose" : "fell";
}

static double percent_of(const PfPathChange *change)
{
    return change->before > 0 ? 100 * change->change / change->before : NAN;
}

static void tell_path(const PfCallView *view, const PfPathChange *change, PfText *text)
{
    PfFigure size = pf_quantity(fabs(change->change), view->unit);

    if (isnan(change->before) || isnan(change->after))
        pf_text_append(text, " The largest change is `%s`, which is %s (*%s*).",
                       brief_name(view, change), word_for(change), size.text);
    else
        pf_text_append(text, " The largest change is in `%s`, whose own %s %s by *%s*, to %s.",
                       brief_name(view, change), view->noun, word_for(change), size.text,
                       pf_quantity(change->after, view->unit).text);
}

void pf_calltree_tell_change(const PfCallView *view, PfText *text)
{
    const PfCallChanges *changes = view->changes;
    double percent = 100 * (changes->total_after / changes->total_before - 1);

    pf_text_append(text, "Total %s is %s, ", view->noun,
                   pf_quantity(changes->total_after, view->unit).text);
    if (percent == 0 || !isfinite(percent))
        pf_text_append(text, "against %s in %s.",
                       pf_quantity(changes->total_before, view->unit).text, changes->against);
    else
        pf_text_append(text, "*%s %s* %s.", pf_quantity(fabs(percent), "%").text,
                       percent > 0 ? "above" : "below", changes->against);
    if (pf_calltree_has_clear_change(view))
        tell_path(view, pf_call_changes_ranked(changes, 0), text);
    else
        pf_text_append(text, " No call path changed clearly.");
}

PfBars *pf_calltree_change_bars(const PfCallView *view, size_t rows)
{
    PfArena *arena = view->arena;
    PfBars *bars = pf_bars_new(arena, "The largest changes");

    bars->axis.title = pf_arena_printf(arena, "Change in exclusive %s", view->noun);
    bars->axis.unit = view->unit;
    bars->axis.includes_zero = TRUE;
    for (guint i = 0; i < MIN(view->changes->ranked->len, rows); i++) {
        const PfPathChange *change = pf_call_changes_ranked(view->changes, i);
        if (i >= LEAST_BARS && change->shift == PF_SHIFT_NONE)
            break;

        PfBar *bar = pf_bars_add(bars, brief_name(view, change));
        pf_bar_add_segment(bar, change->change, colour_of(change, PF_COLOUR_FAINT));
        bar->figure = pf_arena_copy(arena, pf_signed_quantity(change->change, view->unit).text);
        bar->tooltip = pf_whole_path(arena, change->analysis, change->path);
    }
    return bars;
}

static void add_change_row(const PfCallView *view, PfTable *table, const PfPathChange *change)
{
    PfTableRow *row = pf_table_add_row(table);
    double inclusive_change = change->inclusive_after - change->inclusive_before;

    pf_cell_name(row, brief_name(view, change),
                 pf_whole_path(view->arena, change->analysis, change->path))
        ->strong = change->shift != PF_SHIFT_NONE;
    pf_cell_text(row, word_for(change))->colour = colour_of(change, PF_COLOUR_MUTED);
    pf_cell_figure(row, change->change, pf_signed_quantity(change->change, view->unit))->colour =
        colour_of(change, PF_COLOUR_NONE);
    pf_cell_figure(row, percent_of(change), pf_signed_quantity(percent_of(change), "%"));
    pf_cell_quantity(row, change->before, view->unit);
    pf_cell_quantity(row, change->after, view->unit);
    pf_cell_quantity(row, change->spread, view->unit);
    pf_cell_figure(row, inclusive_change, pf_signed_quantity(inclusive_change, view->unit));
}

static void add_change_table(const PfCallView *view, PfBlock *parent)
{
    static const char *const figures[] = {"Change", "Relative", "Before",
                                          "Now",    "Noise",    "With callees"};
    const PfCallChanges *changes = view->changes;
    PfTable *table = pf_table_new(
        view->arena,
        pf_arena_printf(view->arena, "The largest changes in exclusive %s", view->noun));

    pf_table_add_column(table, PF_COLUMN_NAME, "Call path");
    pf_table_add_column(table, PF_COLUMN_TEXT, "Verdict");
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        pf_table_add_column(table, PF_COLUMN_NUMBER, figures[i]);
    for (guint i = 0; i < changes->ranked->len; i++) {
        const PfPathChange *change = pf_call_changes_ranked(changes, i);

        if (i < LEAST_ROWS || change->shift != PF_SHIFT_NONE)
            add_change_row(view, table, change);
    }
    table->caption =
        pf_text(view->arena, "Before is %s; noise is the standard deviation between its runs.",
                changes->against);
    if (table->rows->len > 0)
        pf_add_table(parent, table);
}

/* Lists the largest paths that only one side has. */
static void list_one_sided(const PfCallView *view, gboolean lists_new, PfBlock *parent)
{
    const PfPathChange *changes = (const PfPathChange *)view->changes->paths->data;
    guint count = view->changes->paths->len;
    g_autofree double *scores = g_new0(double, count);
    size_t found = 0;

    for (guint i = 0; i < count; i++) {
        double own = lists_new ? changes[i].inclusive_after : changes[i].inclusive_before;
        double other = lists_new ? changes[i].inclusive_before : changes[i].inclusive_after;

        scores[i] = isnan(other) && !changes[i].is_rare ? own : NAN;
        found += !isnan(scores[i]);
    }

    g_autoptr(GArray) largest = pf_highest(scores, count, -INFINITY, MOST_LISTED_PATHS);
    if (largest->len == 0)
        return;

    PfText *text =
        pf_add_paragraph(parent, "*%s:* ", lists_new ? "New paths" : "Vanished paths")->text;
    for (guint i = 0; i < largest->len; i++)
        pf_text_append(text, "%s`%s` (%s)", i > 0 ? ", " : "",
                       brief_name(view, &changes[pf_index_at(largest, i)]),
                       pf_quantity(scores[pf_index_at(largest, i)], view->unit).text);
    if (found > largest->len)
        pf_text_append(text, " and %s more", pf_count((double)(found - largest->len)).text);
    pf_text_append(text, ".");
}

void pf_calltree_add_changes(const PfCallView *view, PfBlock *parent)
{
    add_change_table(view, parent);
    list_one_sided(view, TRUE, parent);
    list_one_sided(view, FALSE, parent);
    if (pf_calltree_has_clear_change(view))
        pf_calltree_add_change_flame(view, parent);
}
