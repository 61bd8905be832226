#include "kinds/latency/analysis/statistic.h"

#include <math.h>
#include <string.h>

#define FLATNESS_LOW 10
#define FLATNESS_HIGH 90
#define LOWEST_HIGH_PERCENTILE 90
#define LEAST_TICKS 10

PfDistribution pf_distribution_of(const double *sorted_ns, size_t count)
{
    double sum = 0;
    double squares = 0;

    if (count == 0)
        return (PfDistribution){sorted_ns, 0, NAN, NAN};
    for (size_t i = 0; i < count; i++)
        sum += sorted_ns[i];

    double mean = sum / count;
    for (size_t i = 0; i < count; i++)
        squares += (sorted_ns[i] - mean) * (sorted_ns[i] - mean);
    return (PfDistribution){sorted_ns, count, mean / PF_NS_PER_MS,
                            sqrt(squares / count) / PF_NS_PER_MS};
}

static double ranked_ms(const PfDistribution *self, size_t rank)
{
    return self->count == 0 ? NAN : self->sorted_ns[rank] / PF_NS_PER_MS;
}

size_t pf_percentile_rank(size_t count, double percent)
{
    return MIN(count - 1, (size_t)(count * percent / 100.0));
}

double pf_tail_start_ns(const PfDistribution *self)
{
    return self->sorted_ns[pf_percentile_rank(self->count, PF_TAIL_PERCENTILE)];
}

static double percentile_ms(const PfDistribution *self, double percent)
{
    return ranked_ms(self, pf_percentile_rank(self->count, percent));
}

double pf_statistic_ms(const PfDistribution *self, PfStatistic statistic)
{
    switch (statistic.type) {
    case PF_STATISTIC_MIN:
        return percentile_ms(self, 0);
    case PF_STATISTIC_MAX:
        return percentile_ms(self, 100);
    case PF_STATISTIC_MEAN:
        return self->mean_ms;
    case PF_STATISTIC_MEDIAN:
        return (ranked_ms(self, (self->count - 1) / 2) + ranked_ms(self, self->count / 2)) / 2;
    case PF_STATISTIC_STDDEV:
        return self->stddev_ms;
    case PF_STATISTIC_TAIL:
        return percentile_ms(self, 100) - percentile_ms(self, PF_TAIL_PERCENTILE);
    case PF_STATISTIC_FLATNESS:
        return percentile_ms(self, FLATNESS_HIGH) - percentile_ms(self, FLATNESS_LOW);
    case PF_STATISTIC_PERCENTILE:
        return percentile_ms(self, statistic.percent);
    }
    g_assert_not_reached();
}

size_t pf_count_below(const PfDistribution *self, double ms)
{
    size_t low = 0;
    size_t high = self->count;

    while (low < high) {
        size_t middle = low + (high - low) / 2;

        if (ranked_ms(self, middle) < ms)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

double pf_percent_over(const PfDistribution *self, double budget_ms)
{
    size_t within = pf_count_below(self, nextafter(budget_ms, INFINITY));

    return self->count == 0 ? NAN : 100.0 * (self->count - within) / self->count;
}

gboolean pf_is_within_few_ticks(double ms, double tick_ns)
{
    return ms * PF_NS_PER_MS < LEAST_TICKS * tick_ns;
}

gboolean pf_statistic_is_central(PfStatistic statistic)
{
    return statistic.type == PF_STATISTIC_MEAN || statistic.type == PF_STATISTIC_MEDIAN;
}

gboolean pf_statistic_is_of_tail(PfStatistic statistic)
{
    return statistic.type == PF_STATISTIC_MAX || statistic.type == PF_STATISTIC_TAIL ||
           statistic.type == PF_STATISTIC_STDDEV || statistic.percent >= LOWEST_HIGH_PERCENTILE;
}

const char *pf_statistic_metric(PfArena *arena, PfStatistic statistic)
{
    static const char *const names[] = {
        [PF_STATISTIC_MIN] = "min",           [PF_STATISTIC_MAX] = "max",
        [PF_STATISTIC_MEAN] = "mean",         [PF_STATISTIC_MEDIAN] = "median",
        [PF_STATISTIC_STDDEV] = "stddev",     [PF_STATISTIC_TAIL] = "tail",
        [PF_STATISTIC_FLATNESS] = "flatness",
    };

    if (statistic.type == PF_STATISTIC_PERCENTILE)
        return pf_arena_printf(arena, "p%s", pf_decimal(statistic.percent, '_').text);
    return names[statistic.type];
}

PfDecimal pf_decimal(double value, char point)
{
    PfDecimal decimal;
    char *text = g_ascii_formatd(decimal.text, sizeof decimal.text, "%.15g", value + 0.0);
    char *dot = strchr(text, '.');

    if (dot != NULL)
        *dot = point;
    return decimal;
}
