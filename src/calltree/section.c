#include "calltree/section.h"

#include "calltree/change_charts.h"
#include "calltree/hot_spots.h"
#include "calltree/iteration_chart.h"
#include "calltree/rank_charts.h"
#include "calltree/run_tables.h"
#include "calltree/trend_charts.h"

#include <math.h>

/* These keep the report's size bounded, however many sources a split makes. */
#define MOST_DETAILED_SOURCES 4U
#define MOST_LISTED_SOURCES 40U

#define WIDE_CARD_ROWS 6
#define NARROW_CARD_ROWS 4

static double total_change(const PfCallView *view)
{
    const PfCallChanges *changes = view->changes;

    return changes != NULL ? 100 * (changes->total_after / changes->total_before - 1) : NAN;
}

/* Returns: (transfer full): the set of the sources that are a baseline and have none. */
static GHashTable *find_mere_baselines(const GPtrArray *sources)
{
    GHashTable *found = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < sources->len; i++) {
        const PfSource *baseline = ((const PfSource *)sources->pdata[i])->baseline;

        if (baseline != NULL && baseline->baseline == NULL)
            g_hash_table_add(found, (gpointer)baseline);
    }
    return found;
}

/* Sources that got worse come first, and mere baselines last. */
static int urgency(const PfCallView *view, GHashTable *baselines)
{
    if (!view->has_tree || g_hash_table_contains(baselines, view->source))
        return -1;
    return pf_calltree_has_clear_change(view) &&
           pf_call_changes_ranked(view->changes, 0)->shift == PF_SHIFT_UP;
}

static int compare_urgency(gconstpointer a, gconstpointer b, gpointer baselines)
{
    return urgency(*(PfCallView *const *)b, baselines) -
           urgency(*(PfCallView *const *)a, baselines);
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

static void fill_card(const PfPresentation *presentation, const GPtrArray *views)
{
    const PfCallView *view = views->pdata[0];
    PfBlock *card = presentation->card;
    size_t rows = presentation->card_is_wide ? WIDE_CARD_ROWS : NARROW_CARD_ROWS;

    if (views->len > 1)
        pf_text_append(card->text, "*%s.* ", view->source->name);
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

static void add_source(PfCallView *view, PfBlock *section, gboolean is_alone)
{
    PfBlock *group = pf_add_group(section, NULL);

    pf_facets_add(&group->facets, "source", view->source->name);
    if (!is_alone) {
        view->anchor = pf_add_heading(group, 1, view->source->name)->anchor;
        view->level = 2;
    }
    if (!view->has_tree) {
        tell_missing_tree(view, pf_add_paragraph(group, "%s", "")->text);
        return;
    }
    if (is_alone)
        add_facts(view, group);
    add_conclusion(view, group);
    add_evidence(view, group);
}

static void add_overview_row(PfTable *table, const PfCallView *view)
{
    PfTableRow *row = pf_table_add_row(table);
    const char *region =
        view->has_tree && view->regions->len > 0 ? pf_call_view_region(view, 0)->name : "";

    pf_facets_add(&row->facets, "source", view->source->name);
    pf_cell_name(row, view->source->name, NULL)->link = view->anchor;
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

static void fill_overview(PfTable *table, const GPtrArray *views, guint detailed)
{
    static const char *const figures[] = {"Runs", "Ranks", "Total", "Change"};

    pf_table_add_column(table, PF_COLUMN_NAME, "Source");
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        pf_table_add_column(table, PF_COLUMN_NUMBER, figures[i]);
    pf_table_add_column(table, PF_COLUMN_NAME, "Costliest region");
    pf_table_add_column(table, PF_COLUMN_NAME, "Largest change");
    for (guint i = 0; i < MIN(views->len, MOST_LISTED_SOURCES); i++)
        add_overview_row(table, views->pdata[i]);
    if (detailed < views->len)
        table->caption =
            pf_text(table->arena, "%u of %u sources %s drawn below; measurements.csv has all.",
                    detailed, views->len, detailed == 1 ? "is" : "are");
}

static guint count_detailed(const GPtrArray *views, GHashTable *baselines)
{
    guint count = 0;

    for (guint i = 0; i < views->len; i++)
        count += !g_hash_table_contains(baselines, ((const PfCallView *)views->pdata[i])->source);
    return CLAMP(count, 1, MOST_DETAILED_SOURCES);
}

void pf_calltree_present(const PfPresentation *presentation)
{
    const GPtrArray *sources = presentation->sources;
    PfBlock *section = presentation->section;
    g_autoptr(GPtrArray) views = g_ptr_array_new();
    g_autoptr(GHashTable) baselines = find_mere_baselines(sources);
    PfTable *overview = pf_table_new(presentation->arena, "The sources side by side");

    for (guint i = 0; i < sources->len; i++)
        g_ptr_array_add(views, pf_call_view_new(presentation, sources->pdata[i]));
    g_ptr_array_sort_with_data(views, compare_urgency, baselines);

    guint detailed = count_detailed(views, baselines);
    fill_card(presentation, views);
    pf_section_add_control(section, PF_CONTROL_TOGGLES, "source", "Sources");
    if (views->len > 1)
        pf_add_table(section, overview);
    for (guint i = 0; i < views->len; i++) {
        PfCallView *view = views->pdata[i];

        view->share = detailed;
        link_watched(view->source, section->anchor);
        if (i < detailed)
            add_source(view, section, views->len == 1);
    }
    fill_overview(overview, views, detailed);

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
