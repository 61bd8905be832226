#include "kinds/overhead/charts/section.h"

#include "kinds/overhead/charts/headline.h"
#include "kinds/overhead/charts/parts.h"
#include "kinds/overhead/charts/ratio_text.h"
#include "report/pieces.h"

#include <math.h>

static void add_facts(const PfOverheadView *view, PfBlock *parent)
{
    PfBlock *facts = pf_add_facts(parent);

    pf_facts_add_count(facts, pf_names_count(view->benchmarks), "Benchmark", "Benchmarks");
    pf_facts_add_count(facts, pf_names_count(view->collectors), "Collector", "Collectors");
    pf_facts_add_count(facts, pf_names_count(view->sets) - 1, "Co-run set", "Co-run sets");
    pf_facts_add_count(facts, view->most_replicates, "Iteration", "Iterations");
    pf_facts_add_count(facts, view->runs, "Run", "Runs");
    pf_facts_add_count(facts, view->figures->failed_runs, "Failed run", "Failed runs");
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

static void fill_overview_row(gpointer data, PfTableRow *row)
{
    const PfOverheadView *view = data;
    const PfCost *cost = view->figures->costs->len > 0 ? view->figures->costs->pdata[0] : NULL;
    const PfGroup *co_run =
        view->figures->co_runs->len > 0 ? view->figures->co_runs->pdata[0] : NULL;

    pf_cell_quantity(row, pf_names_count(view->benchmarks), "count");
    pf_cell_quantity(row, view->runs, "count");
    pf_cell_quantity(row, view->figures->failed_runs, "count");
    pf_cell_quantity(row, longest_duration_s(view), "s");
    pf_cell_name(row, cost != NULL ? cost->collector->name : "", NULL);
    pf_cell_ratio(row, cost != NULL ? cost->ratio : PF_NO_ESTIMATE, pf_ratio_in_percent);
    pf_cell_ratio(row, co_run != NULL ? co_run->slowdown.ratio : PF_NO_ESTIMATE,
                  pf_ratio_as_factor);
}

static void draw(const PfPresentation *presentation, gpointer data, PfBlock *group)
{
    PfOverheadView *view = data;

    view->level = presentation->level;
    view->shares = presentation->drawn;
    if (presentation->drawn == 1)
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

static void open_section(const PfPresentation *presentation)
{
    PfBlock *section = presentation->section;

    pf_section_add_control(section, PF_CONTROL_TOGGLES, PF_FACET_BENCHMARK, "Benchmarks");
    pf_section_add_control(section, PF_CONTROL_SWITCH, PF_FACET_SET, "Time series of");
    pf_section_add_control(section, PF_CONTROL_SWITCH, PF_FACET_AXIS, "Time axis");
    pf_list_add(
        presentation->methods,
        pf_text(presentation->arena,
                "*Collector overheads.* A duration is the mean of the iterations; instances "
                "of one benchmark that ran together count as one. Overhead is against "
                "the run without monitoring in the same set, and slowdown against the solo run "
                "under the same collector. "
                "Their 95%% intervals are Welch's, on the log scale; a "
                "figure is within noise if its interval includes no change. A verdict compares the "
                "medians of the iterations."));
}

static gpointer new_view(const PfPresentation *presentation, const PfSource *source)
{
    return pf_overhead_view_new(presentation, source);
}

static void fill_card(const PfPresentation *presentation, gpointer view)
{
    pf_overhead_fill_card(presentation, view);
}

static const PfColumn overview_columns[] = {
    {"Benchmarks", PF_COLUMN_NUMBER},
    {"Runs", PF_COLUMN_NUMBER},
    {"Failed", PF_COLUMN_NUMBER},
    {"Longest", PF_COLUMN_NUMBER},
    {"Costliest collector", PF_COLUMN_NAME},
    {"Overhead", PF_COLUMN_NUMBER},
    {"Worst co-run", PF_COLUMN_NUMBER},
    {NULL},
};

const PfSectionParts pf_overhead_section = {
    .most_drawn = 4,
    .overview_columns = overview_columns,
    .new_view = new_view,
    .open = open_section,
    .fill_card = fill_card,
    .fill_overview_row = fill_overview_row,
    .draw = draw,
};
