#include "causal/section.h"

#include "causal/coverage.h"
#include "causal/curve_charts.h"
#include "causal/headline.h"
#include "causal/sample_charts.h"
#include "causal/slope_changes.h"

#include <math.h>

/* These keep the report's size bounded, however many sources a split makes. */
#define MOST_DETAILED_SOURCES 5
#define MOST_LISTED_SOURCES 40

static double experiments_read(const PfCausalView *view)
{
    return view->profile->experiments->len + view->profile->discarded;
}

static void add_facts(const PfCausalView *view, PfBlock *parent)
{
    PfBlock *facts = pf_add_facts(parent);

    pf_facts_add(facts, view->profile->runs == 1 ? "Run" : "Runs",
                 pf_count(view->profile->runs).text);
    if (view->profile->runtime_ns > 0)
        pf_facts_add(facts, "Runtime", pf_quantity(view->profile->runtime_ns, "ns").text);
    pf_facts_add(facts, "Experiments", pf_count(experiments_read(view)).text);
    pf_facts_add(facts, view->by_promise->len == 1 ? "Curve" : "Curves",
                 pf_count(view->by_promise->len).text);
    pf_facts_add(facts, "Rising", pf_count(view->helping).text);
    pf_facts_add(facts, "Falling", pf_count(view->contending).text);
}

static void add_overview_row(PfTable *table, const PfCausalView *view)
{
    PfTableRow *row = pf_table_add_row(table);

    pf_facets_add(&row->facets, "source", view->source->name);
    pf_cell_name(row, view->source->name, NULL)->link = view->anchor;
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
    pf_cell_figure(row, best != NULL ? best->fit.slope : NAN,
                   pf_fixed(best != NULL ? best->fit.slope : NAN, 3));
}

static void fill_overview(PfTable *table, const GPtrArray *views)
{
    static const char *const figures[] = {"Runs",   "Runtime", "Experiments",
                                          "Curves", "Rising",  "Falling"};

    pf_table_add_column(table, PF_COLUMN_NAME, "Source");
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        pf_table_add_column(table, PF_COLUMN_NUMBER, figures[i]);
    pf_table_add_column(table, PF_COLUMN_NAME, "Surest gain");
    pf_table_add_column(table, PF_COLUMN_NUMBER, "Slope");
    for (guint i = 0; i < MIN(views->len, MOST_LISTED_SOURCES); i++)
        add_overview_row(table, views->pdata[i]);
    if (views->len > MOST_DETAILED_SOURCES)
        table->caption = pf_text(
            table->arena, "The first %d of %u sources are drawn below; measurements.csv has all.",
            MOST_DETAILED_SOURCES, views->len);
}

static void add_source(PfCausalView *view, PfBlock *section, gboolean is_alone)
{
    PfBlock *group = pf_add_group(section, NULL);

    pf_facets_add(&group->facets, "source", view->source->name);
    if (is_alone)
        add_facts(view, group);
    else
        view->anchor = pf_add_heading(group, 1, view->source->name)->anchor;

    if (view->by_promise->len > 0) {
        pf_causal_add_conclusion(view, group);
        pf_causal_add_slope_changes(view, group);
        pf_causal_add_curves(view, group);
    } else {
        pf_causal_add_missing_curve_note(view, group);
    }
    pf_causal_add_samples_charts(view, group);
    pf_causal_add_coverage(view, group);
}

void pf_causal_present(const PfPresentation *presentation)
{
    PfBlock *section = presentation->section;
    g_autoptr(GPtrArray) views = g_ptr_array_new();
    PfTable *overview = pf_table_new(presentation->arena, "The sources side by side");

    for (guint i = 0; i < presentation->sources->len; i++)
        g_ptr_array_add(views, pf_causal_view_new(presentation, presentation->sources->pdata[i]));

    pf_causal_fill_card(presentation, views);
    pf_section_add_control(section, PF_CONTROL_TOGGLES, "source", "Sources");
    pf_causal_add_curve_controls(section);
    pf_add_paragraph(section, "A causal profiler pretends that one line or function is faster, and "
                              "measures what the whole program gains. A slope of 1 means that the "
                              "program gains as much as the line; 0 means nothing.");
    if (views->len > 1)
        pf_add_table(section, overview);
    for (guint i = 0; i < MIN(views->len, MOST_DETAILED_SOURCES); i++)
        add_source(views->pdata[i], section, views->len == 1);
    fill_overview(overview, views);

    pf_list_add(presentation->methods,
                pf_text(presentation->arena,
                        "*Causal impact.* All runs of a source are pooled. Program speedup is the "
                        "fall in time per visit to a progress point (or in latency, by Little's "
                        "law) against the same subject's 0%% experiments. The slope is a "
                        "least-squares line through the levels, with a Student's t interval; it "
                        "takes a bend for noise, so it is too wide for a curve that levels off."));
}
