#include "kinds/benchmark/charts/tables.h"

#include "base/words.h"
#include "report/pieces.h"

#include <math.h>
#include <string.h>

#define ROWS_PER_TOP 2
#define MOST_FOLDED_ROWS 200
#define LONGEST_NAME 300
#define VERDICT_COLUMNS 4
/* Levels come from logarithms, so even one night's is off its figure by up to this share. */
#define ROUNDING 1e-9

/* The metrics that have a column beside the main one. */
static const struct {
    const char *metric, *title;
} side_columns[] = {
    {PF_BENCHMARK_THROUGHPUT, "Throughput"},
    {PF_BENCHMARK_BYTES, "Bytes"},
    {PF_BENCHMARK_ALLOCATIONS, "Allocations"},
};

static PfTable *new_table(const PfBenchmarkView *view, const char *title)
{
    PfTable *table = pf_table_new(view->arena, title);

    pf_table_add_column(table, PF_COLUMN_NAME, "Benchmark");
    return table;
}

static PfTableRow *add_row(PfTable *table, const PfBenchmark *benchmark)
{
    PfTableRow *row = pf_table_add_row(table);
    g_autofree char *shown = pf_abridge(benchmark->short_name, LONGEST_NAME);
    g_autofree char *whole = pf_abridge(benchmark->name, LONGEST_NAME);

    pf_facets_add(&row->facets, "benchmark", whole);
    pf_cell_name(row, shown, whole);
    return row;
}

static void add_verdict_cells(PfTableRow *row, const PfBenchmarkSeries *series,
                              gboolean names_metric)
{
    const PfCheck *check =
        series != NULL && series->watched != NULL ? series->watched->check : NULL;

    if (check == NULL) {
        for (int i = 0; i < VERDICT_COLUMNS; i++)
            pf_cell_text(row, "");
        return;
    }

    const char *word = pf_check_word(check);
    double tonight = series->watched->value;
    gboolean is_of_tonight = fabs(check->after - tonight) <= ROUNDING * fabs(tonight);

    pf_cell_quantity(row, check->before, check->unit);
    /* A change that has lasted is that of its nights' level, not of tonight's figure. */
    pf_cell_quantity(row, is_of_tonight ? NAN : check->after, check->unit);
    pf_cell_change(row, check);
    pf_cell_name(
        row, names_metric ? pf_arena_printf(row->arena, "%s in %s", word, series->metric) : word,
        NULL)
        ->colour = pf_check_colour(check);
}

static void add_verdict_columns(PfTable *table)
{
    pf_table_add_column(table, PF_COLUMN_NUMBER, "Before");
    pf_table_add_column(table, PF_COLUMN_NUMBER, "New level");
    pf_table_add_column(table, PF_COLUMN_NUMBER, "Change");
    pf_table_add_column(table, PF_COLUMN_TEXT, "Verdict");
}

void pf_benchmark_add_lapses(const PfBenchmarkView *view, PfBlock *parent)
{
    const GPtrArray *lapsed = view->analysis->lapsed;
    if (lapsed->len == 0)
        return;

    PfTable *table = new_table(view, "Benchmarks without a result");
    pf_table_add_column(table, PF_COLUMN_TEXT, "What happened");
    pf_table_add_column(table, PF_COLUMN_TEXT, "Reason");
    for (int is_skip = FALSE; is_skip <= TRUE; is_skip++) {
        for (guint i = 0; i < lapsed->len && table->rows->len < view->top; i++) {
            const PfBenchmark *benchmark = lapsed->pdata[i];
            if (benchmark->lapse->is_skip != is_skip)
                continue;

            PfTableRow *row = add_row(table, benchmark);
            pf_cell_text(row, is_skip ? "skipped" : "failed")->strong = !is_skip;
            pf_cell_text(row, benchmark->lapse->reason);
        }
    }
    table->caption = pf_text(view->arena, "None of these counts as faster.");
    pf_text_append_shown(table->caption, table->rows->len, lapsed->len, "benchmarks");
    pf_table_drop_empty_columns(table);
    pf_add_table(parent, table);
}

static void add_figure_cells(PfTableRow *row, const PfBenchmarkSeries *series)
{
    const PfBenchmarkFigures *figures = &series->tonight;
    gboolean repeats = figures->repeats > 1;

    pf_cell_quantity(row, figures->figure, series->unit)->strong = TRUE;
    pf_cell_quantity(row, repeats ? figures->mean : NAN, series->unit);
    pf_cell_quantity(row, pf_benchmark_spread(figures), "%");
}

static void add_figure_columns(PfTable *table, const PfBenchmarkView *view)
{
    pf_table_add_column(table, PF_COLUMN_NUMBER,
                        view->analysis->usual_repeats > 1 ? "Median" : "Value");
    pf_table_add_column(table, PF_COLUMN_NUMBER, "Mean");
    pf_table_add_column(table, PF_COLUMN_NUMBER, "Spread");
}

static gboolean repeats_differ(const PfBenchmarkView *view)
{
    for (guint i = 0; i < view->ranked->len; i++) {
        if (pf_benchmark_main(view->ranked->pdata[i])->tonight.repeats !=
            view->analysis->usual_repeats)
            return TRUE;
    }
    return FALSE;
}

/* Returns: the metric's name, or "" if its unit tells as much. */
static const char *telling_metric(const PfBenchmarkSeries *series)
{
    const char *const evident[] = {PF_BENCHMARK_TIME, PF_BENCHMARK_THROUGHPUT, series->unit, NULL};

    return g_strv_contains(evident, series->metric) ? "" : series->metric;
}

static void add_main_row(PfTable *table, const PfBenchmark *benchmark, gboolean counts_repeats)
{
    const PfBenchmarkSeries *main_series = pf_benchmark_main(benchmark);
    const PfBenchmarkSeries *worst = pf_benchmark_worst_series(benchmark);

    PfTableRow *row = add_row(table, benchmark);

    pf_cell_name(row, telling_metric(main_series), NULL);
    add_figure_cells(row, main_series);
    pf_cell_quantity(row, counts_repeats ? main_series->tonight.repeats : NAN, "count");
    for (size_t i = 0; i < G_N_ELEMENTS(side_columns); i++) {
        const PfBenchmarkSeries *series = pf_benchmark_series(benchmark, side_columns[i].metric);

        if (series != NULL && series != main_series)
            pf_cell_quantity(row, series->tonight.figure, series->unit);
        else
            pf_cell_text(row, "");
    }
    add_verdict_cells(row, worst, worst != main_series);
}

static PfTable *tabulate_main(const PfBenchmarkView *view, const char *title, size_t rows)
{
    PfTable *table = new_table(view, title);
    gboolean counts_repeats = repeats_differ(view);

    pf_table_add_column(table, PF_COLUMN_NAME, "Metric");
    add_figure_columns(table, view);
    pf_table_add_column(table, PF_COLUMN_NUMBER, "Repeats");
    for (size_t i = 0; i < G_N_ELEMENTS(side_columns); i++)
        pf_table_add_column(table, PF_COLUMN_NUMBER, side_columns[i].title);
    add_verdict_columns(table);
    for (guint i = 0; i < MIN(view->ranked->len, rows); i++)
        add_main_row(table, view->ranked->pdata[i], counts_repeats);

    table->caption =
        pf_text(view->arena, "%s",
                isnan(view->analysis->usual_spread)
                    ? "Each figure is a single measurement."
                    : "The spread is the repeats' standard deviation over their mean.");
    pf_text_append_shown(table->caption, table->rows->len, view->ranked->len, "benchmarks");
    pf_table_drop_empty_columns(table);
    return table;
}

static gboolean has_a_column(const PfBenchmark *benchmark, const PfBenchmarkSeries *series)
{
    for (size_t i = 0; i < G_N_ELEMENTS(side_columns); i++) {
        if (strcmp(series->metric, side_columns[i].metric) == 0)
            return TRUE;
    }
    return series == pf_benchmark_main(benchmark);
}

static void add_other_row(PfTable *table, const PfBenchmark *benchmark,
                          const PfBenchmarkSeries *series)
{
    PfTableRow *row = add_row(table, benchmark);

    pf_cell_name(row, series->metric, NULL);
    add_figure_cells(row, series);
    pf_cell_text(row, series->better == PF_BETTER_UNKNOWN  ? "unknown"
                      : series->better == PF_BETTER_HIGHER ? "higher"
                                                           : "lower")
        ->colour = PF_COLOUR_MUTED;
    add_verdict_cells(row, series, FALSE);
}

/* Returns: (nullable): the metrics that are secondary, or those that are not. */
static PfTable *tabulate_others(const PfBenchmarkView *view, const char *title,
                                gboolean is_secondary, size_t rows)
{
    PfTable *table = new_table(view, title);
    size_t count = 0;

    pf_table_add_column(table, PF_COLUMN_NAME, "Metric");
    add_figure_columns(table, view);
    pf_table_add_column(table, PF_COLUMN_TEXT, "Better");
    add_verdict_columns(table);
    for (guint i = 0; i < view->ranked->len; i++) {
        const PfBenchmark *benchmark = view->ranked->pdata[i];

        for (guint j = 0; j < benchmark->series->len; j++) {
            const PfBenchmarkSeries *series = benchmark->series->pdata[j];

            if (series->is_secondary == is_secondary && series->tonight.processes > 0 &&
                !has_a_column(benchmark, series) && ++count <= rows)
                add_other_row(table, benchmark, series);
        }
    }
    table->caption = is_secondary
                         ? pf_text(view->arena, "These are judged only if `watch` names them.")
                         : pf_text(view->arena, "A metric is judged if it is known which way is "
                                                "better; `higher-is-better` and "
                                                "`lower-is-better` can say so.");
    pf_text_append_shown(table->caption, table->rows->len, count, "rows");
    pf_table_drop_empty_columns(table);
    return count > 0 ? table : NULL;
}

void pf_benchmark_add_tables(const PfBenchmarkView *view, PfBlock *parent)
{
    size_t rows = ROWS_PER_TOP * view->top;
    size_t folded_rows = MOST_FOLDED_ROWS / view->presentation->drawn;
    if (view->ranked->len == 0)
        return;

    pf_add_table(parent, tabulate_main(view, "The benchmarks in figures", rows));
    if (view->ranked->len > rows && folded_rows > rows)
        pf_add_table(pf_add_page_fold(parent, "More benchmarks"),
                     tabulate_main(view, NULL, folded_rows));

    PfTable *own = tabulate_others(view, "Other metrics", FALSE, view->top);
    if (own != NULL)
        pf_add_table(parent, own);

    PfTable *secondary = tabulate_others(view, NULL, TRUE, 2 * rows);
    if (secondary != NULL)
        pf_add_table(pf_add_page_fold(parent, "Secondary metrics"), secondary);
}
