#include "kinds/benchmark/analysis/figures.h"

#include "stats/median.h"
#include "stats/moments.h"

#include <math.h>
#include <stdlib.h>

/* A longer list of repeats is replaced by this many of its quantiles. The number is odd, so that
 * the median is one of them. */
#define MOST_REPLICATES 101

/* Of a normal distribution */
#define INTERQUARTILE_RANGE_PER_STDDEV 1.349
#define MEDIAN_VARIANCE_PER_MEAN_VARIANCE G_PI_2

/* Repeats in ascending order, with a cursor that makes neighbouring ranks quick to find. */
typedef struct {
    const PfBenchmarkRepeat *repeats;
    size_t length;
    double total; /* of their counts */
    size_t at;
    double passed; /* the counts before @at */
} Ranks;

static int compare_values(const void *a, const void *b)
{
    return pf_order(((const PfBenchmarkRepeat *)a)->value, ((const PfBenchmarkRepeat *)b)->value);
}

static int compare_processes(const void *a, const void *b)
{
    const PfBenchmarkRepeat *left = a;
    const PfBenchmarkRepeat *right = b;

    return left->file != right->file ? pf_order(left->file, right->file)
                                     : pf_order(left->process, right->process);
}

/* Most are in order already: one process, or a count that never varies. */
static void sort_repeats(PfBenchmarkRepeat *repeats, size_t length,
                         int (*compare)(const void *, const void *))
{
    for (size_t i = 1; i < length; i++) {
        if (compare(&repeats[i - 1], &repeats[i]) > 0) {
            qsort(repeats, length, sizeof *repeats, compare);
            return;
        }
    }
}

/* Sorts @repeats. */
static Ranks rank(PfBenchmarkRepeat *repeats, size_t length)
{
    Ranks ranks = {.repeats = repeats, .length = length};

    sort_repeats(repeats, length, compare_values);
    for (size_t i = 0; i < length; i++)
        ranks.total += repeats[i].count;
    return ranks;
}

static double value_at(Ranks *ranks, double position)
{
    while (position < ranks->passed)
        ranks->passed -= ranks->repeats[--ranks->at].count;
    while (ranks->at + 1 < ranks->length &&
           position >= ranks->passed + ranks->repeats[ranks->at].count)
        ranks->passed += ranks->repeats[ranks->at++].count;
    return ranks->repeats[ranks->at].value;
}

static double quantile(Ranks *ranks, double fraction)
{
    double position = fraction * (ranks->total - 1);
    double below = value_at(ranks, floor(position));

    return below + (position - floor(position)) * (value_at(ranks, ceil(position)) - below);
}

static double mean_of(const PfBenchmarkRepeat *repeat)
{
    return repeat->stated != NULL && isfinite(repeat->stated->mean) ? repeat->stated->mean
                                                                    : repeat->value;
}

static void describe_spread(Ranks *ranks, PfBenchmarkFigures *figures)
{
    double sum = 0;
    double squares = 0;

    figures->repeats = ranks->total;
    figures->lower_quartile = quantile(ranks, 0.25);
    figures->median = quantile(ranks, 0.5);
    figures->upper_quartile = quantile(ranks, 0.75);
    for (size_t i = 0; i < ranks->length; i++)
        sum += (mean_of(&ranks->repeats[i]) - figures->median) * ranks->repeats[i].count;
    figures->mean = figures->median + sum / ranks->total;

    for (size_t i = 0; i < ranks->length; i++) {
        const PfBenchmarkRepeat *repeat = &ranks->repeats[i];
        const PfStatedSpread *stated = repeat->stated;
        double distance = mean_of(repeat) - figures->mean;

        squares += distance * distance * repeat->count;
        if (stated != NULL && repeat->count > 1)
            squares += stated->stddev * stated->stddev * (repeat->count - 1);
        figures->min = fmin(figures->min, stated != NULL ? stated->min : repeat->value);
        figures->max = fmax(figures->max, stated != NULL ? stated->max : repeat->value);
    }
    figures->stddev = ranks->total > 1 ? sqrt(squares / (ranks->total - 1)) : NAN;
}

/* From the quartiles where they are known, because a long tail says little about the median. */
static double variance_of_median(Ranks *ranks)
{
    const PfStatedSpread *stated = ranks->repeats[0].stated;
    double range = stated != NULL ? stated->interquartile_range
                                  : quantile(ranks, 0.75) - quantile(ranks, 0.25);
    double stddev =
        stated != NULL && isnan(range) ? stated->stddev : range / INTERQUARTILE_RANGE_PER_STDDEV;

    return ranks->total > 1 ? MEDIAN_VARIANCE_PER_MEAN_VARIANCE * stddev * stddev / ranks->total
                            : NAN;
}

static void add_processes(const PfBenchmarkSide *side, PfBenchmarkRepeat *repeats, size_t length,
                          GArray *replicates)
{
    sort_repeats(repeats, length, compare_processes);
    for (size_t first = 0, end = 0; first < length; first = end) {
        while (end < length && compare_processes(&repeats[first], &repeats[end]) == 0)
            end++;

        Ranks ranks = rank(repeats + first, end - first);
        PfReplicate replicate = {.value = quantile(&ranks, 0.5),
                                 .variance = variance_of_median(&ranks),
                                 .night = pf_suite_night(side->suite, repeats[first].file)};
        g_array_append_val(replicates, replicate);
    }
}

static double median_of(const GArray *replicates)
{
    g_autofree double *values = g_new(double, replicates->len);

    for (guint i = 0; i < replicates->len; i++)
        values[i] = g_array_index(replicates, PfReplicate, i).value;
    return pf_median(values, replicates->len);
}

/* Makes the repeats, which are all of one night, the replicates. */
static void replace_by_repeats(Ranks *ranks, GArray *replicates)
{
    guint night = g_array_index(replicates, PfReplicate, 0).night;
    guint count = (guint)MIN(ranks->total, MOST_REPLICATES);

    g_array_set_size(replicates, count);
    for (guint i = 0; i < count; i++) {
        double value =
            count == ranks->total ? value_at(ranks, i) : quantile(ranks, (i + 0.5) / count);

        g_array_index(replicates, PfReplicate, i) =
            (PfReplicate){.value = value, .variance = NAN, .night = night};
    }
}

static gboolean side_has(const PfBenchmarkSide *self, guint file)
{
    guint night = pf_suite_night(self->suite, file);

    return night >= self->newest && night <= self->oldest;
}

PfBenchmarkFigures pf_benchmark_no_figures(void)
{
    return (PfBenchmarkFigures){.figure = NAN,
                                .median = NAN,
                                .mean = NAN,
                                .stddev = NAN,
                                .min = NAN,
                                .max = NAN,
                                .lower_quartile = NAN,
                                .upper_quartile = NAN};
}

PfBenchmarkFigures pf_benchmark_figures(const PfBenchmarkSide *side,
                                        const PfBenchmarkSeries *series, GArray *replicates)
{
    g_autofree PfBenchmarkRepeat *repeats = g_new(PfBenchmarkRepeat, series->repeats->len);
    PfBenchmarkFigures figures = pf_benchmark_no_figures();
    gboolean lists_all = TRUE;
    size_t length = 0;

    for (guint i = 0; i < series->repeats->len; i++) {
        const PfBenchmarkRepeat *repeat = &g_array_index(series->repeats, PfBenchmarkRepeat, i);

        if (side_has(side, repeat->file)) {
            repeats[length++] = *repeat;
            lists_all &= repeat->stated == NULL;
        }
    }
    if (length == 0)
        return figures;

    add_processes(side, repeats, length, replicates);
    figures.processes = replicates->len;
    figures.figure = median_of(replicates);

    Ranks ranks = rank(repeats, length);
    describe_spread(&ranks, &figures);
    if (!lists_all)
        figures.lower_quartile = figures.upper_quartile = NAN;

    gboolean has_one_for_each = figures.processes == ranks.total && side->newest == side->oldest;
    if (lists_all && (figures.processes == 1 || has_one_for_each))
        replace_by_repeats(&ranks, replicates);
    return figures;
}
