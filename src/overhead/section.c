#include "overhead/section.h"

#include "overhead/headline.h"
#include "overhead/parts.h"
#include "overhead/ratio_text.h"

#include <math.h>

/* These keep the report's size bounded, however many sources a split makes. */
#define MOST_DETAILED_SOURCES 4
#define MOST_LISTED_SOURCES 40

static void add_facts(const PfOverheadView *view, PfBlock *parent)
{
    PfBlock *facts = pf_add_facts(parent);
    const struct {
        size_t count;
        const char *singular, *plural;
    } counts[] = {
        {pf_names_count(view->benchmarks), "Benchmark", "Benchmarks"},
        {pf_names_count(view->collectors), "Collector", "Collectors"},
        {pf_names_count(view->sets) - 1, "Co-run set", "Co-run sets"},
        {view->most_replicates, "Iteration", "Iterations"},
        {view->runs, "Run", "Runs"},
        {view->failed_runs, "Failed run", "Failed runs"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        pf_facts_add(facts, counts[i].count == 1 ? counts[i].singular : counts[i].plural,
                     pf_count(counts[i].count).text);
}

/* Returns: the longest mean duration of a benchmark; NaN if none was timed. */
static double longest_duration_s(const PfOverheadView *view)
{
    double longest = NAN;

    for (guint i = 0; i < view->by_benchmark->len; i++) {
        const PfGroup *group = pf_plainest_group(view->by_benchmark->pdata[i]);

        longest = group != NULL ? fmax(longest, group->duration.mean) : longest;
    }
    return longest;
}

static void add_overview_row(PfTable *table, const PfOverheadView *view, gboolean shows_ratios)
{
    const PfEstimate none = {NAN, NAN, NAN};
    const PfCost *cost = view->costs->len > 0 ? view->costs->pdata[0] : NULL;
    const PfGroup *co_run = view->co_runs->len > 0 ? view->co_runs->pdata[0] : NULL;
    PfTableRow *row = pf_table_add_row(table);

    pf_cell_name(row, view->source->name, NULL)->link = view->anchor;
    pf_cell_quantity(row, pf_names_count(view->benchmarks), "count");
    pf_cell_quantity(row, view->runs, "count");
    pf_cell_quantity(row, view->failed_runs, "count");
    pf_cell_quantity(row, longest_duration_s(view), "s");
    if (shows_ratios) {
        pf_cell_name(row, cost != NULL ? cost->collector : "", NULL);
        pf_cell_ratio(row, cost != NULL ? cost->ratio : none, pf_ratio_in_percent);
        pf_cell_ratio(row, co_run != NULL ? co_run->slowdown.ratio : none, pf_ratio_as_factor);
    }
}

static void fill_overview(PfTable *table, const GPtrArray *views, size_t detailed)
{
    static const char *const figures[] = {"Benchmarks", "Runs", "Failed", "Longest"};
    size_t listed = MIN(views->len, MOST_LISTED_SOURCES);
    gboolean shows_ratios = FALSE;

    for (size_t i = 0; i < listed; i++)
        shows_ratios |= pf_overhead_view_has_ratios(views->pdata[i]);
    pf_table_add_column(table, PF_COLUMN_NAME, "Source");
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        pf_table_add_column(table, PF_COLUMN_NUMBER, figures[i]);
    if (shows_ratios) {
        pf_table_add_column(table, PF_COLUMN_NAME, "Costliest collector");
        pf_table_add_column(table, PF_COLUMN_NUMBER, "Overhead");
        pf_table_add_column(table, PF_COLUMN_NUMBER, "Worst co-run");
    }
    for (size_t i = 0; i < listed; i++)
        add_overview_row(table, views->pdata[i], shows_ratios);
    if (detailed == MOST_DETAILED_SOURCES && views->len > detailed)
        table->caption =
            pf_text(table->arena, "%zu of %u sources are drawn below; measurements.csv has all.",
                    detailed, views->len);
}

static void add_source(PfOverheadView *view, PfBlock *section)
{
    PfBlock *group = pf_add_group(section, NULL);

    pf_facets_add(&group->facets, "source", view->source->name);
    view->level = view->shares > 1 ? 2 : 1;
    if (view->shares > 1)
        view->anchor = pf_add_heading(group, 1, view->source->name)->anchor;
    else
        add_facts(view, group);
    pf_overhead_add_conclusion(view, group);
    pf_overhead_add_costs(view, group);
    pf_overhead_add_co_runs(view, group);
    pf_overhead_add_durations(view, group);
    pf_overhead_add_quality(view, group);
    pf_overhead_add_energy(view, group);
    pf_overhead_add_time_series(view, group);
    pf_overhead_add_gpu_summaries(view, group);
}

/* Returns: (transfer container): the views that get charts. A baseline is drawn in the charts of
 * the source that is judged against it. */
static GPtrArray *choose_detailed(const GPtrArray *views)
{
    g_autoptr(GHashTable) baselines = g_hash_table_new(NULL, NULL);
    GPtrArray *detailed = g_ptr_array_new();

    for (guint i = 0; i < views->len; i++)
        g_hash_table_add(baselines,
                         (gpointer)((const PfOverheadView *)views->pdata[i])->source->baseline);
    for (guint i = 0; i < views->len && detailed->len < MOST_DETAILED_SOURCES; i++) {
        PfOverheadView *view = views->pdata[i];

        if (view->baseline != NULL || !g_hash_table_contains(baselines, view->source))
            g_ptr_array_add(detailed, view);
    }
    if (detailed->len == 0)
        g_ptr_array_add(detailed, views->pdata[0]);
    return detailed;
}

void pf_overhead_present(const PfPresentation *presentation)
{
    PfBlock *section = presentation->section;
    g_autoptr(GPtrArray) views = g_ptr_array_new();
    PfTable *overview = pf_table_new(presentation->arena, "The sources side by side");

    for (guint i = 0; i < presentation->sources->len; i++)
        g_ptr_array_add(views, pf_overhead_view_new(presentation, presentation->sources->pdata[i]));

    g_autoptr(GPtrArray) detailed = choose_detailed(views);
    pf_overhead_fill_card(presentation, detailed);
    if (detailed->len > 1)
        pf_section_add_control(section, PF_CONTROL_TOGGLES, "source", "Sources");
    pf_section_add_control(section, PF_CONTROL_TOGGLES, PF_FACET_BENCHMARK, "Benchmarks");
    pf_section_add_control(section, PF_CONTROL_SWITCH, PF_FACET_SET, "Time series of");
    pf_section_add_control(section, PF_CONTROL_SWITCH, PF_FACET_AXIS, "Time axis");
    if (views->len > 1)
        pf_add_table(section, overview);
    for (guint i = 0; i < detailed->len; i++) {
        PfOverheadView *view = detailed->pdata[i];

        view->shares = detailed->len;
        add_source(view, section);
    }
    fill_overview(overview, views, detailed->len);

    pf_list_add(
        presentation->methods,
        pf_text(presentation->arena,
                "*Collector overheads.* A duration is the mean of the iterations; instances "
                "of one benchmark that ran together count as one. Overhead is against "
                "TTCCollector in the same set, and slowdown against the solo run under the "
                "same collector. Their 95%% intervals are Welch's, on the log scale; a "
                "figure is within noise if its interval includes no change."));
}
