#include "kinds/causal/charts/section.h"

#include "kinds/causal/charts/changes.h"
#include "kinds/causal/charts/coverage.h"
#include "kinds/causal/charts/curve_charts.h"
#include "kinds/causal/charts/curve_tables.h"
#include "kinds/causal/charts/headline.h"
#include "kinds/causal/charts/sample_charts.h"
#include "report/pieces.h"

#include <math.h>

static double experiments_read(const PfCausalView *view)
{
    return view->profile->experiments->len + view->profile->discarded;
}

static void add_facts(const PfCausalView *view, PfBlock *parent)
{
    PfBlock *facts = pf_add_facts(parent);

    pf_facts_add_count(facts, view->profile->runs, "Run", "Runs");
    if (view->profile->runtime_ns > 0)
        pf_facts_add(facts, "Runtime", pf_quantity(view->profile->runtime_ns, "ns").text);
    pf_facts_add_count(facts, experiments_read(view), "Experiment", "Experiments");
    pf_facts_add_count(facts, view->by_promise->len, "Curve", "Curves");
    pf_facts_add(facts, "Rising", pf_count(view->helping).text);
    pf_facts_add(facts, "Falling", pf_count(view->contending).text);
}

static void fill_overview_row(gpointer data, PfTableRow *row)
{
    const PfCausalView *view = data;

    pf_cell_quantity(row, view->profile->runs, "count");
    pf_cell_quantity(row, view->profile->runtime_ns > 0 ? view->profile->runtime_ns : NAN, "ns");
    pf_cell_quantity(row, experiments_read(view), "count");
    pf_cell_quantity(row, view->by_promise->len, "count");
    pf_cell_quantity(row, view->helping, "count");
    pf_cell_quantity(row, view->contending, "count");

    const PfCurve *best = view->helping > 0 ? view->by_promise->pdata[0] : NULL;
    if (best != NULL)
        pf_cell_name(row, pf_causal_short_name(view, best->subject->name), best->subject->name);
    else
        pf_cell_text(row, "none")->colour = PF_COLOUR_MUTED;

    double slope = best != NULL ? best->slope.estimate.value : NAN;
    pf_cell_figure(row, slope, pf_slope_figure(slope));
}

static void draw(const PfPresentation *presentation, gpointer data, PfBlock *group)
{
    const PfCausalView *view = data;

    if (presentation->sources->len == 1)
        add_facts(view, group);
    pf_causal_add_periods(view, group);
    if (view->by_promise->len > 0) {
        pf_causal_add_conclusion(view, group);
        pf_causal_add_slope_changes(view, group);
        pf_causal_add_curve_charts(view, group);
        pf_causal_add_curve_tables(view, group);
    } else {
        pf_causal_add_missing_curve_note(view, group);
    }
    pf_causal_add_samples_charts(view, group);
    pf_causal_add_coverage(view, group);
}

static void open_section(const PfPresentation *presentation)
{
    PfBlock *section = presentation->section;

    pf_causal_add_curve_controls(section);
    pf_add_paragraph(section, "A causal profiler pretends that one line or function is faster, and "
                              "measures what the whole program gains. A slope of 1 means that the "
                              "program gains as much as the line; 0 means nothing.");
    pf_list_add(
        presentation->methods,
        pf_text(presentation->arena,
                "*Causal impact.* All runs of a source are pooled. Program speedup is the "
                "fall in time per visit to a progress point (or in latency, by Little's "
                "law) against the same subject's 0%% experiments. The slope is "
                "fitted to single experiments, without those from another phase of the program. A "
                "curve helps, or shows contention, if its experiments follow their levels more "
                "closely than any of the source's curves would by chance 1 time in 20."));
}

static gpointer new_view(const PfPresentation *presentation, const PfSource *source)
{
    return pf_causal_view_new(presentation, source);
}

static void fill_card(const PfPresentation *presentation, gpointer view)
{
    pf_causal_fill_card(presentation, view);
}

static const PfColumn overview_columns[] = {
    {"Runs", PF_COLUMN_NUMBER},
    {"Runtime", PF_COLUMN_NUMBER},
    {"Experiments", PF_COLUMN_NUMBER},
    {"Curves", PF_COLUMN_NUMBER},
    {"Rising", PF_COLUMN_NUMBER},
    {"Falling", PF_COLUMN_NUMBER},
    {"Surest gain", PF_COLUMN_NAME},
    {"Slope", PF_COLUMN_NUMBER},
    {NULL},
};

const PfSectionParts pf_causal_section = {
    .most_drawn = 5,
    .overview_columns = overview_columns,
    .new_view = new_view,
    .open = open_section,
    .fill_card = fill_card,
    .fill_overview_row = fill_overview_row,
    .draw = draw,
};
