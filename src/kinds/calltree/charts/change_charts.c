#include "kinds/calltree/charts/change_charts.h"

#include "kinds/calltree/charts/flames.h"
#include "report/pieces.h"
#include "stats/ranking.h"

#include <math.h>

/* Of the total: without a finding, a difference of this share leads the report. */
#define LEADING_SHARE 0.05
/* The same for one that gets a flame graph. */
#define DRAWN_SHARE 0.02

/* Beyond so many rows, differences below this share of the largest are not shown. */
#define LEAST_ROWS 5U
#define LEAST_BARS 3U
#define LEAST_SHOWN_SHARE 0.1

#define MOST_LISTED_PATHS 6U

static const PfPathDifference *ranked_at(const PfCallView *view, const GArray *ranked, guint row)
{
    return &view->differences->paths[pf_index_at(ranked, row)];
}

static const char *label_of(const PfCallView *view, const PfPathDifference *difference)
{
    return pf_call_view_text(view, difference->label, PF_LONGEST_IN_TOOLTIP);
}

static const char *subject_of(const PfCallView *view, const PfPathDifference *difference)
{
    return pf_call_view_text(view, difference->subject, PF_LONGEST_IN_TOOLTIP);
}

/* Returns: "time", or "share of the time". */
static const char *compared_noun(const PfCallView *view)
{
    return view->analysis->compares_shares
               ? pf_arena_printf(view->arena, "share of the %s", view->noun)
               : view->noun;
}

static PfFigure compared_figure(const PfCallView *view, double value)
{
    return pf_quantity(value, pf_compared_unit(view->analysis));
}

/* A difference of shares is no change in percent. */
static const char *difference_unit(const PfCallView *view)
{
    return view->analysis->compares_shares ? "points" : view->unit;
}

const char *pf_calltree_own_change(const PfCallView *view, const PfPathDifference *difference)
{
    return pf_arena_copy(
        view->arena,
        pf_signed_quantity(pf_path_difference(difference), difference_unit(view)).text);
}

PfColour pf_calltree_change_colour(const PfCallView *view, const PfPathDifference *difference)
{
    const PfCheck *check = pf_finding_check(difference);

    if (check != NULL)
        return pf_check_colour(check);
    if (view->differences->has_finding)
        return PF_COLOUR_FAINT;
    return pf_path_difference(difference) > 0 ? PF_COLOUR_ACCENT : PF_COLOUR_MUTED;
}

static gboolean stands_out(const PfCallView *view, double least_share)
{
    return view->differences->has_finding ||
           view->differences->largest >= least_share * view->analysis->compared_side->total;
}

const PfPathDifference *pf_calltree_leading_difference(const PfCallView *view)
{
    if (view->differences == NULL)
        return NULL;

    g_autoptr(GArray) ranked = pf_rank_differences(view->differences, 1);
    if (ranked->len == 0)
        return NULL;

    return stands_out(view, LEADING_SHARE) ? ranked_at(view, ranked, 0) : NULL;
}

void pf_calltree_tell_difference(const PfCallView *view, const PfPathDifference *difference,
                                 PfText *text)
{
    const char *label = pf_call_view_text(view, difference->label, PF_LONGEST_IN_SENTENCE);
    const char *noun = compared_noun(view);
    PfFigure before = compared_figure(view, difference->before);
    PfFigure after = compared_figure(view, difference->after);

    if (difference->successor != NULL)
        pf_text_append(
            text, "`%s` is now `%s`.", label,
            pf_call_view_text(view, difference->successor->label, PF_LONGEST_IN_SENTENCE));
    else if (!difference->is_there)
        pf_text_append(text, "`%s` is gone; its own %s was *%s*.", label, noun, before.text);
    else if (isnan(difference->before))
        pf_text_append(text, "The own %s of `%s` is *%s*.", noun, label, after.text);
    else if (!difference->was_there && difference->former == NULL)
        pf_text_append(text, "`%s` is new; its own %s is *%s*.", label, noun, after.text);
    else
        pf_text_append(text, "The own %s of `%s` went from %s to *%s*.", noun, label, before.text,
                       after.text);
}

static gboolean is_worth_a_row(const PfCallView *view, const PfPathDifference *difference)
{
    return pf_finding_check(difference) != NULL ||
           fabs(pf_path_difference(difference)) >= LEAST_SHOWN_SHARE * view->differences->largest;
}

/* A bar is a path's own change, which a verdict on it with its callees may not be about. */
static PfColour bar_colour(const PfCallView *view, const PfPathDifference *difference)
{
    if (view->differences->has_finding && !pf_path_is_cause(difference))
        return PF_COLOUR_FAINT;
    return pf_calltree_change_colour(view, difference);
}

PfBars *pf_calltree_change_bars(const PfCallView *view, size_t rows)
{
    g_autoptr(GArray) ranked = pf_rank_differences(view->differences, rows);
    PfBars *bars = pf_bars_new(view->arena, "The largest changes");

    bars->axis.title = pf_arena_printf(view->arena, "Change in own %s", compared_noun(view));
    bars->axis.unit = difference_unit(view);
    bars->axis.includes_zero = TRUE;
    for (guint i = 0; i < ranked->len; i++) {
        const PfPathDifference *difference = ranked_at(view, ranked, i);
        if (isnan(pf_path_difference(difference)) ||
            (i >= LEAST_BARS && !is_worth_a_row(view, difference)))
            continue;

        PfBar *bar = pf_bars_add(bars, label_of(view, difference));
        pf_bar_add_segment(bar, pf_path_difference(difference), bar_colour(view, difference));
        bar->figure = pf_calltree_own_change(view, difference);
        bar->tooltip = subject_of(view, difference);
    }
    return bars;
}

/* Returns: the reference of a row that has another one than the table; else "". */
static const char *name_other_reference(const PfCallView *view, const PfPathDifference *difference)
{
    const PfCheck *check = pf_row_check(difference);
    const PfCheck *leading = view->differences->check;

    if (check == NULL || leading == NULL || isnan(check->before) ||
        check->reference == leading->reference)
        return "";
    return pf_check_against(check);
}

static void add_change_row(const PfCallView *view, PfTable *table,
                           const PfPathDifference *difference)
{
    const char *unit = pf_compared_unit(view->analysis);
    PfTableRow *row = pf_table_add_row(table);
    double change = pf_path_difference(difference);

    pf_cell_name(row, label_of(view, difference), subject_of(view, difference))->strong =
        difference->blame != NULL;
    pf_cell_quantity(row, difference->before, unit);
    pf_cell_quantity(row, difference->after, unit);
    pf_cell_figure(row, change, pf_signed_quantity(change, difference_unit(view)));
    pf_cell_change(row, difference->check);
    if (difference->check == NULL && difference->blame != NULL)
        pf_cell_text(row, "culprit");
    else
        pf_cell_verdict(row, difference->check);
    pf_cell_name(row, name_other_reference(view, difference), NULL);
}

static void add_change_table(const PfCallView *view, PfBlock *parent)
{
    static const PfColumn columns[] = {
        {"Call path", PF_COLUMN_NAME},      {"Before", PF_COLUMN_NUMBER},
        {"Tonight", PF_COLUMN_NUMBER},      {"Difference", PF_COLUMN_NUMBER},
        {"With callees", PF_COLUMN_NUMBER}, {"Verdict", PF_COLUMN_TEXT},
        {"But against", PF_COLUMN_NAME},    {NULL},
    };
    const PfCallDifferences *differences = view->differences;
    g_autoptr(GArray) ranked = pf_rank_differences(differences, view->top);
    PfTable *table =
        pf_table_new(view->arena, pf_arena_printf(view->arena, "The largest changes in own %s",
                                                  compared_noun(view)));

    pf_table_add_columns(table, columns);
    for (guint i = 0; i < ranked->len; i++) {
        if (ranked_at(view, ranked, i)->successor == NULL &&
            (i < LEAST_ROWS || is_worth_a_row(view, ranked_at(view, ranked, i))))
            add_change_row(view, table, ranked_at(view, ranked, i));
    }
    table->caption = pf_text(view->arena, "Tonight against %s.", differences->against);
    if (differences->check != NULL)
        pf_text_append(table->caption, " Verdicts are of large paths, with their callees.");
    if (!differences->is_complete)
        pf_text_append(table->caption, " The history keeps only the largest paths.");
    if (table->rows->len > 0) {
        pf_table_drop_empty_columns(table);
        pf_add_table(parent, table);
    }
}

typedef enum {
    FATE_SAME,
    FATE_NEW,
    FATE_VANISHED,
    FATE_RENAMED,
} Fate;

static Fate fate_of(const PfCallDifferences *differences, const PfPathDifference *path)
{
    if (path->former != NULL)
        return FATE_RENAMED;
    if (path->is_there)
        return !path->was_there && differences->is_complete ? FATE_NEW : FATE_SAME;
    return path->was_there && path->successor == NULL ? FATE_VANISHED : FATE_SAME;
}

/* Lists the largest paths of one @fate, without the callees that share it. In a sampled profile,
 * small ones come and go by chance. */
static void list_fate(const PfCallView *view, Fate fate, const char *title, PfBlock *parent)
{
    const PfCallDifferences *differences = view->differences;
    double least = view->is_sampled ? view->analysis->compared_side->total / 100 : 0;
    g_autofree double *sizes = g_new0(double, differences->count);
    size_t count = 0;

    for (guint i = 1; i < differences->count; i++) {
        const PfPathDifference *path = &differences->paths[i];

        if (fate_of(differences, path) == fate &&
            fate_of(differences, &differences->paths[path->parent]) != fate)
            sizes[i] = fate == FATE_VANISHED ? path->inclusive_before : path->inclusive_after;
        count += sizes[i] > least;
    }
    if (count == 0)
        return;

    g_autoptr(GArray) largest = pf_highest(sizes, differences->count, least, MOST_LISTED_PATHS);
    PfText *text = pf_add_paragraph(parent, "*%s:* ", title)->text;
    for (guint i = 0; i < largest->len; i++) {
        const PfPathDifference *path = ranked_at(view, largest, i);

        pf_text_append(text, "%s", i > 0 ? ", " : "");
        if (path->former != NULL)
            pf_text_append(text, "`%s` to ", label_of(view, path->former));
        pf_text_append(text, "`%s` (%s)", label_of(view, path),
                       compared_figure(view, sizes[pf_index_at(largest, i)]).text);
    }
    pf_text_append(text, ".");
    pf_text_append_shown(text, largest->len, count, "paths");
}

void pf_calltree_add_changes(const PfCallView *view, PfBlock *parent)
{
    add_change_table(view, parent);
    list_fate(view, FATE_NEW, "New paths", parent);
    list_fate(view, FATE_VANISHED, "Vanished paths", parent);
    list_fate(view, FATE_RENAMED, "Taken as renamed or moved", parent);
    if (stands_out(view, DRAWN_SHARE))
        pf_calltree_add_change_flame(view, parent);
}
