#include "kinds/calltree/charts/section.h"

#include "kinds/calltree/analysis/watch.h"
#include "kinds/calltree/charts/change_charts.h"
#include "kinds/calltree/charts/headline.h"
#include "kinds/calltree/charts/hot_spots.h"
#include "kinds/calltree/charts/iteration_chart.h"
#include "kinds/calltree/charts/rank_charts.h"
#include "kinds/calltree/charts/run_tables.h"
#include "kinds/calltree/charts/tree_tables.h"
#include "kinds/calltree/charts/trend_charts.h"
#include "report/pieces.h"

#include <math.h>

#define WIDE_CARD_ROWS 6
#define NARROW_CARD_ROWS 4

/* Returns: whether there was anything to tell. */
static gboolean tell_change(const PfCallView *view, PfText *text)
{
    const PfPathDifference *leading = pf_calltree_leading_difference(view);
    gboolean has_whole = pf_calltree_tell_whole(view, text);

    if (leading != NULL) {
        pf_text_append(text, "%s", has_whole ? " " : "");
        pf_calltree_tell_difference(view, leading, text);
    }
    return has_whole || leading != NULL;
}

static void fill_card(const PfPresentation *presentation, gpointer data)
{
    const PfCallView *view = data;
    PfBlock *card = presentation->card;
    size_t rows = presentation->card_is_wide ? WIDE_CARD_ROWS : NARROW_CARD_ROWS;

    if (!view->has_tree) {
        g_autoptr(GPtrArray) charts = pf_calltree_iteration_charts(view);

        pf_calltree_tell_missing_tree(view, card->text);
        card->chart = charts->len > 0 ? charts->pdata[0] : NULL;
        return;
    }

    gboolean has_change =
        tell_change(view, card->text) || pf_calltree_tell_scaling(view, card->text);
    if (pf_calltree_leading_difference(view) != NULL) {
        card->chart = &pf_calltree_change_bars(view, rows)->chart;
        return;
    }
    pf_text_append(card->text, "%s", has_change ? " " : "");
    pf_calltree_tell_hot_spot(view, card->text);
    pf_calltree_tell_outside(view, card->text);
    if (pf_whole_run_check(view->source) == NULL)
        pf_calltree_tell_threads(view, card->text);
    card->chart = &pf_calltree_region_bars(view, rows)->chart;
}

static gboolean has_ranks(const PfCallView *view)
{
    return view->analysis->newest->ranks > 1;
}

static void add_facts(const PfCallView *view, PfBlock *parent)
{
    const PfCallAnalysis *analysis = view->analysis;
    const PfCheck *check = pf_whole_run_check(view->source);
    PfBlock *facts = pf_add_facts(parent);
    PfFigure total = pf_quantity(view->side->total, view->unit);

    if (analysis->sums_threads)
        pf_facts_add(facts, "Elapsed", pf_quantity(analysis->elapsed, view->unit).text);
    else
        pf_facts_add(facts, has_ranks(view) ? "Total per rank" : "Total", total.text);
    if (check != NULL)
        pf_facts_add(facts, "Change", pf_check_change(check).text);
    if (analysis->sums_threads)
        pf_facts_add(facts, "On all threads", total.text);
    if (has_ranks(view))
        pf_facts_add(facts, "Ranks", pf_count(analysis->newest->ranks).text);
    if (!isnan(analysis->samples) && analysis->samples != view->side->total)
        pf_facts_add_count(facts, analysis->samples, "Sample", "Samples");
    if (view->is_sampled)
        pf_facts_add_count(facts, analysis->region_count, "Function", "Functions");
    else
        pf_facts_add_count(facts, view->side->path_count, "Call path", "Call paths");
    pf_facts_add_count(facts, view->side->run_count, "Run tonight", "Runs tonight");
}

static void add_conclusion(const PfCallView *view, PfBlock *parent)
{
    PfText *text = pf_begin_paragraph(parent);

    if (tell_change(view, text) || pf_calltree_tell_scaling(view, text))
        text = pf_begin_paragraph(parent);
    pf_calltree_tell_hot_spot(view, text);
    pf_calltree_tell_outside(view, text);
    pf_calltree_tell_threads(view, text);
    pf_calltree_tell_imbalance(view, text);
}

/* Makes @anchor the evidence for each series that has a breakdown into call paths. */
static void link_paths(const PfSource *source, const char *anchor)
{
    for (guint i = 0; i < source->watched->len; i++) {
        PfWatched *watched = source->watched->pdata[i];

        if (watched->breakdown != NULL)
            watched->anchor = anchor;
    }
}

static void add_evidence(const PfCallView *view, PfBlock *group)
{
    guint runs = view->side->run_count;
    const char *noun = pf_call_metric_is_time(view->analysis->metric) ? view->noun : "cost";

    if (view->differences != NULL) {
        link_paths(view->source, pf_add_heading(group, view->level, "What changed")->anchor);
        pf_calltree_add_changes(view, group);
    }
    pf_add_heading(group, view->level,
                   runs > 1
                       ? pf_arena_printf(view->arena, "Where the %s goes, as the median of %s runs",
                                         noun, pf_count(runs).text)
                       : pf_arena_printf(view->arena, "Where the %s goes", noun));
    pf_calltree_add_hot_spots(view, group);
    pf_calltree_add_tree_tables(view, group);
    pf_calltree_add_ranks(view, group);
    pf_calltree_add_iterations(view, group);
    if (view->analysis->profiles->len > 1) {
        pf_add_heading(group, view->level, "Across the runs");
        pf_calltree_add_trends(view, group);
    }
    pf_calltree_add_run_table(view, group);
}

static void draw(const PfPresentation *presentation, gpointer data, PfBlock *group)
{
    const PfCallView *view = data;

    if (view->has_tree) {
        if (presentation->drawn == 1)
            add_facts(view, group);
        add_conclusion(view, group);
        add_evidence(view, group);
    } else {
        pf_calltree_tell_missing_tree(view, pf_begin_paragraph(group));
        pf_calltree_add_iterations(view, group);
    }
    pf_calltree_add_metadata(view, group);
}

static void fill_overview_row(gpointer data, PfTableRow *row)
{
    const PfCallView *view = data;
    const PfCheck *check = view->has_tree ? pf_whole_run_check(view->source) : NULL;
    const PfPathDifference *leading = pf_calltree_leading_difference(view);
    const char *region =
        view->has_tree && view->regions->len > 0 ? pf_call_view_region(view, 0)->name : "";

    pf_cell_quantity(row, view->side->run_count, "count");
    pf_cell_quantity(row, has_ranks(view) ? view->analysis->newest->ranks : NAN, "count");
    pf_cell_quantity(row, view->side->total, view->unit);
    pf_cell_quantity(row, view->analysis->sums_threads ? view->analysis->elapsed : NAN, view->unit);
    pf_cell_change(row, check);
    pf_cell_name(row, pf_call_view_text(view, region, PF_LONGEST_IN_TOOLTIP), NULL);
    pf_cell_name(
        row, leading != NULL ? pf_call_view_text(view, leading->label, PF_LONGEST_IN_TOOLTIP) : "",
        NULL);
}

static void open_section(const PfPresentation *presentation)
{
    PfText *text = pf_text(presentation->arena,
                           "*Call trees.* Figures are medians over tonight's runs, in which a run "
                           "that lacks a path counts as 0. Inclusive values hold a path's callees; "
                           "exclusive ones, its own, do not.");
    gboolean has_many_ranks = FALSE;
    gboolean has_samples = FALSE;
    gboolean compares_shares = FALSE;

    for (guint i = 0; i < presentation->sources->len; i++) {
        const PfCallAnalysis *analysis = pf_call_analysis_of(presentation->sources->pdata[i]);

        has_many_ranks |= analysis->newest->ranks > 1;
        has_samples |= !isnan(analysis->samples);
        compares_shares |= analysis->compares_shares;
    }
    if (has_many_ranks)
        pf_text_append(text, " A run's values are means over all its ranks.");
    if (has_samples)
        pf_text_append(text, " A count of samples is uncertain by about its square root.");
    if (compares_shares)
        pf_text_append(text,
                       " Profiles of a fixed length are compared by share, so where one share "
                       "falls, all the others rise.");
    pf_list_add(presentation->methods, text);
}

static gpointer new_view(const PfPresentation *presentation, const PfSource *source)
{
    return pf_call_view_new(presentation, source);
}

static const PfColumn overview_columns[] = {
    {"Runs", PF_COLUMN_NUMBER},         {"Ranks", PF_COLUMN_NUMBER},
    {"Total", PF_COLUMN_NUMBER},        {"Elapsed", PF_COLUMN_NUMBER},
    {"Change", PF_COLUMN_NUMBER},       {"Costliest", PF_COLUMN_NAME},
    {"Largest change", PF_COLUMN_NAME}, {NULL},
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
