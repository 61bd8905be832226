#include "kinds/benchmark/charts/view.h"

#include "base/owned.h"
#include "stats/moments.h"

#include <math.h>
#include <string.h>

#define FEWEST_OF_ANYTHING 3
/* Beyond so many interquartile ranges from the quartiles, a repeat is marked at a chart's edge. */
#define FARTHEST_OUTLIER 10

typedef struct {
    const PfBenchmark *benchmark;
    const PfCheck *check; /* (nullable) */
    double cost;
} Entry;

static const PfCheck *check_of(const PfBenchmarkSeries *series)
{
    return series != NULL && series->watched != NULL ? series->watched->check : NULL;
}

const PfBenchmarkSeries *pf_benchmark_worst_series(const PfBenchmark *benchmark)
{
    const PfBenchmarkSeries *worst = NULL;

    for (guint i = 0; i < benchmark->series->len; i++) {
        const PfBenchmarkSeries *series = benchmark->series->pdata[i];
        const PfCheck *check = check_of(series);
        const PfCheck *so_far = check_of(worst);

        if (check != NULL &&
            (so_far == NULL ||
             (check->is_told && (!so_far->is_told || check->outcome < so_far->outcome))))
            worst = series;
    }
    return worst;
}

static gboolean is_told(const Entry *entry)
{
    return entry->check != NULL && entry->check->is_told;
}

static double worsening(const PfCheck *check)
{
    return check->watched->lower_is_worse ? -check->change : check->change;
}

/* Findings first; the other changes run from worse to better. */
static int compare_checks(gconstpointer a, gconstpointer b)
{
    const PfCheck *left = *(const PfCheck *const *)a;
    const PfCheck *right = *(const PfCheck *const *)b;

    if (left->is_told != right->is_told)
        return right->is_told - left->is_told;
    return left->is_told ? pf_check_order(left, right)
                         : pf_order(-worsening(left), -worsening(right));
}

static int compare_entries(gconstpointer a, gconstpointer b)
{
    const Entry *left = a;
    const Entry *right = b;

    if (is_told(left) != is_told(right))
        return is_told(right) - is_told(left);
    return is_told(left) ? pf_check_order(left->check, right->check)
                         : pf_order(right->cost, left->cost);
}

/* Suites mix times and rates, so a rate counts as the time of one operation. */
static double cost_of(const PfBenchmark *benchmark)
{
    const PfBenchmarkSeries *series = pf_benchmark_main(benchmark);
    double figure = series->tonight.figure;
    double cost = series->better == PF_BETTER_HIGHER ? 1e9 / figure : figure;

    return isnan(cost) ? -INFINITY : cost;
}

static void rank(PfBenchmarkView *self)
{
    const GPtrArray *measured = self->analysis->measured;
    g_autoptr(GArray) entries = g_array_sized_new(FALSE, FALSE, sizeof(Entry), measured->len);

    for (guint i = 0; i < measured->len; i++) {
        const PfBenchmark *benchmark = measured->pdata[i];
        Entry entry = {.benchmark = benchmark,
                       .check = check_of(pf_benchmark_worst_series(benchmark)),
                       .cost = measured->len > self->top ? cost_of(benchmark) : 0};

        g_array_append_val(entries, entry);
        self->told += is_told(&entry);
        if (entry.check != NULL && (entry.check->is_told || isfinite(entry.check->change)))
            g_ptr_array_add(self->changes, (gpointer)entry.check);
    }
    g_array_sort(entries, compare_entries);
    g_ptr_array_sort(self->changes, compare_checks);
    for (guint i = 0; i < entries->len; i++)
        g_ptr_array_add(self->ranked, (gpointer)g_array_index(entries, Entry, i).benchmark);
}

PfBenchmarkView *pf_benchmark_view_new(const PfPresentation *presentation, const PfSource *source)
{
    PfBenchmarkView *self = pf_arena_new0(presentation->arena, PfBenchmarkView);
    const PfBenchmarkSuite *suite = source->model;

    *self = (PfBenchmarkView){
        .presentation = presentation,
        .arena = presentation->arena,
        .source = source,
        .analysis = suite->analysis,
        .top = MAX(presentation->top / MAX(1, presentation->drawn / 2),
                   MIN(presentation->top, FEWEST_OF_ANYTHING)),
        .colour = pf_document_colour(presentation->document, "source", source->name),
        .ranked = pf_arena_list(presentation->arena),
        .changes = pf_arena_list(presentation->arena),
    };
    rank(self);
    return self;
}

const PfBenchmarkSeries *pf_benchmark_view_before(const PfBenchmarkView *self,
                                                  const PfBenchmark *benchmark,
                                                  const PfBenchmarkSeries *series)
{
    const PfSource *baseline = self->source->baseline;
    const PfBenchmark *earlier =
        baseline != NULL ? pf_suite_find(baseline->model, benchmark->name) : NULL;
    const PfBenchmarkSeries *before =
        earlier != NULL ? pf_benchmark_series(earlier, series->metric) : NULL;

    return before != NULL && before->tonight.processes > 0 &&
                   strcmp(before->unit, series->unit) == 0
               ? before
               : NULL;
}

const PfMetricSummary *pf_benchmark_view_summary(const PfBenchmarkView *self)
{
    const PfMetricSummary *best = NULL;

    for (guint i = 0; i < self->analysis->summaries->len; i++) {
        const PfMetricSummary *summary = self->analysis->summaries->pdata[i];

        if (summary->leads && (best == NULL || summary->count > best->count))
            best = summary;
    }
    return best;
}

const char *pf_benchmark_title(PfArena *arena, const char *metric)
{
    gboolean is_a_word = metric[strspn(metric, G_CSET_a_2_z)] == '\0';

    return is_a_word ? pf_arena_capitalise(arena, metric) : metric;
}

double pf_benchmark_highest_drawn(const PfBenchmarkSeries *series)
{
    const PfBenchmarkFigures *figures = &series->tonight;
    double range = figures->upper_quartile - figures->lower_quartile;

    return fmin(figures->max,
                fmax(figures->upper_quartile + FARTHEST_OUTLIER * range, 2 * figures->median));
}
