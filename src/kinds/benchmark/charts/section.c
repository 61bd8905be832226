#include "kinds/benchmark/charts/section.h"

#include "base/words.h"
#include "kinds/benchmark/charts/comparisons.h"
#include "kinds/benchmark/charts/curves.h"
#include "kinds/benchmark/charts/tables.h"
#include "report/pieces.h"

#include <math.h>

#define MOST_DRAWN_SOURCES 6
#define MOST_DOT_CHARTS 3
#define WIDE_CARD_ROWS 8
#define NARROW_CARD_ROWS 4
#define MOST_CARD_ROWS 16
#define FINDINGS_THAT_FILL_A_PAGE 3

static gpointer new_view(const PfPresentation *presentation, const PfSource *source)
{
    return pf_benchmark_view_new(presentation, source);
}

static void open_section(const PfPresentation *presentation)
{
    pf_section_add_control(presentation->section, PF_CONTROL_FILTER, "benchmark", "Benchmarks");
    pf_list_add(presentation->methods,
                pf_text(presentation->arena,
                        "*Benchmarks.* Each process is one run, whose figure is the median of its "
                        "repeats, and a benchmark's figure is the median of its runs. Repeats "
                        "within a single process understate the noise, and so count for less. "
                        "Means and spreads are over all repeats."));
}

static void append_lapses(PfText *text, const PfBenchmarkAnalysis *analysis)
{
    guint skipped = analysis->lapsed->len - analysis->failed;

    if (analysis->failed > 0)
        pf_text_append(text, " *%s failed.*", pf_count(analysis->failed).text);
    if (skipped > 0)
        pf_text_append(text, " %s %s skipped.", pf_count(skipped).text,
                       skipped == 1 ? "was" : "were");
}

static void append_only_benchmark(PfText *text, const PfBenchmark *benchmark)
{
    const PfBenchmarkSeries *series = pf_benchmark_main(benchmark);
    g_autofree char *name = pf_printable_label(benchmark->short_name);

    pf_text_append(text, "The %s of `%s` is *%s*", series->metric, name,
                   pf_quantity(series->tonight.figure, series->unit).text);
    if (series->tonight.repeats > 1)
        pf_text_append(text, ", the median of %s repeats", pf_count(series->tonight.repeats).text);
    pf_text_append(text, ".");
}

/* Returns: "their time", or "the time of 7 of them". */
static const char *name_figures(const PfBenchmarkView *view, const char *metric, guint count)
{
    return count == view->ranked->len
               ? pf_arena_printf(view->arena, "their %s", metric)
               : pf_arena_printf(view->arena, "the %s of %s of them", metric, pf_count(count).text);
}

static void append_headline(PfText *text, const PfBenchmarkView *view)
{
    const PfMetricSummary *summary = pf_benchmark_view_summary(view);
    guint count = view->ranked->len;

    if (count == 0)
        pf_text_append(text, "No benchmark gave a result.");
    else if (count == 1)
        append_only_benchmark(text, view->ranked->pdata[0]);
    else
        pf_text_append(text, "%s benchmarks were measured.", pf_count(count).text);

    if (summary != NULL && summary->changes > 1)
        pf_text_append(text, " Against %s, the geometric mean of %s changed by *%s*.",
                       pf_checks_against(view->changes, view->arena),
                       name_figures(view, summary->metric, summary->changes),
                       pf_signed_percent(summary->mean_change).text);
    else if (summary != NULL && summary->count > 1)
        pf_text_append(text, " The geometric mean of %s is *%s*.",
                       name_figures(view, summary->metric, summary->count),
                       pf_quantity(summary->geometric_mean, summary->unit).text);
    append_lapses(text, view->analysis);
}

/* Returns: (nullable) */
static PfBars *choose_card_chart(PfBenchmarkView *view)
{
    const PfMetricSummary *summary = pf_benchmark_view_summary(view);
    gboolean is_wide = view->presentation->card_is_wide;
    size_t rows = is_wide ? WIDE_CARD_ROWS : NARROW_CARD_ROWS;

    if (summary == NULL || view->told >= FINDINGS_THAT_FILL_A_PAGE)
        return NULL;
    if (view->changes->len > 0) {
        view->card_has_forest = is_wide && view->changes->len <= rows;
        return pf_benchmark_forest(view, rows);
    }
    if (view->ranked->len == 1 && view->analysis->usual_repeats == 1)
        return NULL;
    if (is_wide && view->top <= MOST_CARD_ROWS) {
        view->summary_on_card = summary;
        rows = view->top;
    }
    return pf_benchmark_dots(view, summary, rows);
}

static void fill_card(const PfPresentation *presentation, gpointer view)
{
    PfBars *chart = choose_card_chart(view);

    append_headline(presentation->card->text, view);
    if (chart == NULL)
        return;
    if (!presentation->card_is_wide)
        chart->chart.caption = NULL;
    presentation->card->chart = &chart->chart;
}

static void fill_overview_row(gpointer data, PfTableRow *row)
{
    const PfBenchmarkView *view = data;
    const PfBenchmarkAnalysis *analysis = view->analysis;
    const PfMetricSummary *summary = pf_benchmark_view_summary(view);
    double change = summary != NULL ? summary->mean_change : NAN;

    pf_cell_quantity(row, analysis->measured->len, "count");
    pf_cell_quantity(row, analysis->failed > 0 ? (double)analysis->failed : NAN, "count");
    pf_cell_quantity(row, analysis->usual_spread, "%");
    pf_cell_quantity(row, summary != NULL ? summary->geometric_mean : NAN,
                     summary != NULL ? summary->unit : NULL);
    pf_cell_figure(row, change, pf_signed_percent(change));
}

static void add_facts(const PfBenchmarkView *view, PfBlock *parent)
{
    const PfBenchmarkAnalysis *analysis = view->analysis;
    const PfMetricSummary *summary = pf_benchmark_view_summary(view);
    PfBlock *facts = pf_add_facts(parent);

    pf_facts_add_count(facts, analysis->measured->len, "Benchmark", "Benchmarks");
    if (analysis->failed > 0)
        pf_facts_add(facts, "Failed", pf_count(analysis->failed).text);
    if (summary == NULL)
        return;
    pf_facts_add_count(facts, analysis->usual_repeats, "Repeat of each", "Repeats of each");
    pf_facts_add_count(facts, analysis->usual_processes, "Process", "Processes");
    if (!isnan(analysis->usual_spread))
        pf_facts_add(facts, "Usual spread", pf_quantity(analysis->usual_spread, "%").text);
    if (summary->count > 1)
        pf_facts_add(facts, "Geometric mean",
                     pf_quantity(summary->geometric_mean, summary->unit).text);
}

static void add_conditions(const PfBenchmarkView *view, PfBlock *parent)
{
    const GArray *conditions = view->source->conditions;
    PfText *text = conditions->len > 0 ? pf_add_paragraph(parent, "Conditions:")->text : NULL;

    for (guint i = 0; i < conditions->len; i++) {
        const PfCondition *condition = &g_array_index(conditions, PfCondition, i);

        pf_text_append(text, " %s `%s`%s", condition->name, condition->value,
                       i + 1 < conditions->len ? "," : ".");
    }
}

static void add_forest(const PfBenchmarkView *view, PfBlock *parent)
{
    PfBars *forest = view->card_has_forest ? NULL : pf_benchmark_forest(view, view->top);
    if (forest == NULL)
        return;

    const char *anchor = pf_block_anchor(pf_add_chart(parent, &forest->chart), "benchmark changes");
    for (guint i = 0; i < MIN(view->changes->len, view->top); i++)
        ((PfWatched *)((const PfCheck *)view->changes->pdata[i])->watched)->anchor = anchor;
}

static void add_dots(const PfBenchmarkView *view, PfBlock *parent)
{
    const GPtrArray *summaries = view->analysis->summaries;
    size_t drawn = 0;

    for (guint i = 0; i < summaries->len && drawn < MOST_DOT_CHARTS; i++) {
        const PfMetricSummary *summary = summaries->pdata[i];

        /* One dot compares with nothing. */
        if (summary->leads && summary->count > 1 && summary != view->summary_on_card) {
            PfBars *dots = pf_benchmark_dots(view, summary, view->top);

            if (dots != NULL)
                pf_add_chart(parent, &dots->chart);
            drawn++;
        }
    }
}

static void draw(G_GNUC_UNUSED const PfPresentation *presentation, gpointer data, PfBlock *parent)
{
    const PfBenchmarkView *view = data;

    add_facts(view, parent);
    add_conditions(view, parent);
    pf_benchmark_add_lapses(view, parent);
    add_forest(view, parent);
    if (view->changes->len == 0)
        add_dots(view, parent);
    pf_benchmark_add_repeats(view, parent);
    pf_benchmark_add_families(view, parent);
    pf_benchmark_add_tables(view, parent);
}

const PfSectionParts pf_benchmark_section = {
    .most_drawn = MOST_DRAWN_SOURCES,
    .overview_columns = (const PfColumn[]){{"Benchmarks", PF_COLUMN_NUMBER},
                                           {"Failed", PF_COLUMN_NUMBER},
                                           {"Usual spread", PF_COLUMN_NUMBER},
                                           {"Geometric mean", PF_COLUMN_NUMBER},
                                           {"Mean change", PF_COLUMN_NUMBER},
                                           {NULL}},
    .new_view = new_view,
    .open = open_section,
    .fill_card = fill_card,
    .fill_overview_row = fill_overview_row,
    .draw = draw,
};
