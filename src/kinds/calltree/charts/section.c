#include "kinds/calltree/charts/section.h"

#include "kinds/calltree/charts/change_charts.h"
#include "kinds/calltree/charts/hot_spots.h"
#include "kinds/calltree/charts/iteration_chart.h"
#include "kinds/calltree/charts/rank_charts.h"
#include "kinds/calltree/charts/run_tables.h"
#include "kinds/calltree/charts/trend_charts.h"

#include <math.h>

#define WIDE_CARD_ROWS 6
#define NARROW_CARD_ROWS 4

static double total_change(const PfCallView *view)
{
    const PfCallChanges *changes = view->changes;

    return changes != NULL ? 100 * (changes->total_after / changes->total_before - 1) : NAN;
}

static void tell_missing_tree(const PfCallView *view, PfText *text)
{
    if (view->newest->column == NULL)
        pf_text_append(text, "The newest run has no metric to weigh its tree by; measurements.csv "
                             "has what it recorded.");
    else
        pf_text_append(text, "`%s` adds up to nothing in the newest run; choose another `metric`.",
                       view->analysis->metric->shown);
}

static void fill_card(const PfPresentation *presentation, gpointer data)
{
    const PfCallView *view = data;
    PfBlock *card = presentation->card;
    size_t rows = presentation->card_is_wide ? WIDE_CARD_ROWS : NARROW_CARD_ROWS;

    if (!view->has_tree) {
        tell_missing_tree(view, card->text);
    } else if (pf_calltree_has_clear_change(view)) {
        pf_calltree_tell_change(view, card->text);
        card->chart = &pf_calltree_change_bars(view, rows)->chart;
    } else {
        pf_calltree_tell_hot_spot(view, card->text);
        if (view->changes != NULL)
            pf_text_append(card->text, " No call path changed clearly.");
        card->chart = &pf_calltree_region_bars(view, rows)->chart;
    }
}

static void add_facts(const PfCallView *view, PfBlock *parent)
{
    PfBlock *facts = pf_add_facts(parent);
    guint runs = view->analysis->profiles->len;

    pf_facts_add(facts, view->newest->ranks > 1 ? "Total per rank" : "Total",
                 pf_quantity(view->newest->total, view->unit).text);
    if (isfinite(total_change(view)))
        pf_facts_add(facts, "Change", pf_signed_quantity(total_change(view), "%").text);
    pf_facts_add(facts, view->newest->ranks > 1 ? "Ranks" : "Rank",
                 pf_count(view->newest->ranks).text);
    pf_facts_add(facts, "Call paths", pf_count(view->newest->run->node_count).text);
    pf_facts_add(facts, runs > 1 ? "Runs" : "Run", pf_count(runs).text);
}

static void add_conclusion(const PfCallView *view, PfBlock *parent)
{
    PfText *text = pf_add_paragraph(parent, "%s", "")->text;

    if (view->changes != NULL)
        pf_calltree_tell_change(view, text);
    else if (pf_calltree_has_scaling(view))
        pf_calltree_tell_scaling(view, text);
    if (view->changes != NULL || pf_calltree_has_scaling(view))
        text = pf_add_paragraph(parent, "%s", "")->text;
    pf_calltree_tell_hot_spot(view, text);
    pf_calltree_tell_imbalance(view, text);
}

static void link_watched(const PfSource *source, const char *anchor)
{
    for (guint i = 0; i < source->watched->len; i++)
        ((PfWatched *)source->watched->pdata[i])->anchor = anchor;
}

static void add_evidence(const PfCallView *view, PfBlock *group)
{
    const char *comparison = NULL;

    if (view->changes != NULL || view->analysis->profiles->len > 1) {
        comparison = pf_add_heading(group, view->level,
                                    view->changes != NULL ? "What changed" : "Across the runs")
                         ->anchor;
        if (view->changes != NULL)
            pf_calltree_add_changes(view, group);
        pf_calltree_add_trends(view, group);
        pf_calltree_add_run_table(view, group);
    }

    const char *title =
        pf_arena_printf(view->arena, "Where the %s goes%s", view->noun,
                        view->analysis->profiles->len > 1 ? " in the newest run" : "");
    const char *hot_spots = pf_add_heading(group, view->level, title)->anchor;
    pf_calltree_add_hot_spots(view, group);
    pf_calltree_add_ranks(view, group);
    pf_calltree_add_iterations(view, group);
    pf_calltree_add_metadata(view, group);
    link_watched(view->source, comparison != NULL ? comparison : hot_spots);
}

static void draw(const PfPresentation *presentation, gpointer data, PfBlock *group)
{
    PfCallView *view = data;

    view->level = presentation->level;
    view->share = presentation->drawn;
    if (!view->has_tree) {
        tell_missing_tree(view, pf_add_paragraph(group, "%s", "")->text);
        return;
    }
    if (presentation->sources->len == 1)
        add_facts(view, group);
    add_conclusion(view, group);
    add_evidence(view, group);
}

static void fill_overview_row(gpointer data, PfTableRow *row)
{
    const PfCallView *view = data;
    const char *region =
        view->has_tree && view->regions->len > 0 ? pf_call_view_region(view, 0)->name : "";

    pf_cell_quantity(row, view->analysis->profiles->len, "count");
    pf_cell_quantity(row, view->newest->ranks, "count");
    pf_cell_quantity(row, view->newest->total, view->unit);
    pf_cell_figure(row, total_change(view), pf_signed_quantity(total_change(view), "%"));
    pf_cell_name(row, pf_abridged(view->arena, region, PF_LONGEST_IN_SENTENCE), NULL);
    pf_cell_name(row,
                 pf_calltree_has_clear_change(view)
                     ? pf_brief_path(view->arena,
                                     pf_call_changes_ranked(view->changes, 0)->analysis,
                                     pf_call_changes_ranked(view->changes, 0)->path)
                     : "–",
                 NULL);
}

static void open_section(const PfPresentation *presentation)
{
    pf_list_add(
        presentation->methods,
        pf_text(presentation->arena,
                "*Call trees.* Values are means over all ranks; a rank that never entered a "
                "region counts as 0. Inclusive values hold a region's callees, exclusive "
                "ones do not. Without a baseline, the newest run is set against up to %u "
                "earlier ones of its rank count and cluster. A path's change is called "
                "clear if it is large against both the total and the noise between runs.",
                PF_MOST_EARLIER_RUNS));
}

static gpointer new_view(const PfPresentation *presentation, const PfSource *source)
{
    return pf_call_view_new(presentation, source);
}

static const PfColumn overview_columns[] = {
    {"Runs", PF_COLUMN_NUMBER},
    {"Ranks", PF_COLUMN_NUMBER},
    {"Total", PF_COLUMN_NUMBER},
    {"Change", PF_COLUMN_NUMBER},
    {"Costliest region", PF_COLUMN_NAME},
    {"Largest change", PF_COLUMN_NAME},
    {NULL},
};

const PfSectionParts pf_calltree_section = {
    .most_drawn = 4,
    .overview_columns = overview_columns,
    .new_view = new_view,
    .open = open_section,
    .fill_card = fill_card,
    .fill_overview_row = fill_overview_row,
    .draw = draw,
};
