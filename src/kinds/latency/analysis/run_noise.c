#include "kinds/latency/analysis/run_noise.h"

#include <math.h>

/* Two counts that lie so many Poisson deviations apart differ by more than chance. The comparison
 * of runs asks for more standard errors than that, since it doubts their variance. */
#define TELLING_DEVIATIONS 3.5
#define TELLING_STANDARD_ERRORS 5.5

/* The square root of a count plus this has a variance of 1/4, even for a small one (Anscombe). */
#define ANSCOMBE_SHIFT 0.375

/* A few samples say little of their spread, which is taken to be at least this share of them. */
#define LEAST_SPREAD 0.35

/* Returns: the count in a run that differs tellingly from @count, in the @direction 1 or -1. */
static double telling_count(double count, double direction, guint run_count)
{
    double root =
        sqrt(count + ANSCOMBE_SHIFT) + direction * TELLING_DEVIATIONS / sqrt(2.0 * run_count);

    return fmax(0, pow(fmax(0, root), 2) - ANSCOMBE_SHIFT);
}

static double variance_between(double value, double telling_value, guint run_count)
{
    double standard_error = log(telling_value / value) / TELLING_STANDARD_ERRORS;

    return value > 0 ? pow(value * standard_error, 2) * run_count / 2 : 0;
}

double pf_error_rate_variance(size_t failures, size_t count, guint run_count)
{
    return variance_between(
        100.0 * failures / count + PF_NEGLIGIBLE_ERROR_RATE,
        100 * telling_count(failures, 1, run_count) / count + PF_NEGLIGIBLE_ERROR_RATE, run_count);
}

double pf_percentile_variance(const PfDistribution *run, double percent, guint run_count)
{
    size_t rank = pf_percentile_rank(run->count, percent);
    size_t above = (size_t)telling_count(run->count - 1 - rank, -1, run_count);

    return variance_between(run->sorted_ns[rank] / PF_NS_PER_MS,
                            run->sorted_ns[run->count - 1 - above] / PF_NS_PER_MS, run_count);
}

/* All but the mean and the median are about one sample. */
double pf_short_run_variance(const PfDistribution *run, PfStatistic statistic)
{
    double spread = fmax(LEAST_SPREAD * run->mean_ms, run->stddev_ms);

    return spread * spread / (pf_statistic_is_central(statistic) ? run->count : 1);
}
