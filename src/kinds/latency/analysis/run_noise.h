/* How far a run's figures can move by chance, where its blocks would understate that.
 *
 * A percentile and an error rate both rest on a count of rare samples, whose noise is far from
 * normal on the scale of ratios on which runs are compared. So the value that a test of the counts
 * would call a change is found first, and then the variance that makes it one on that scale. */
#pragma once

#include "kinds/latency/analysis/statistic.h"

/* Changes in the error rate are ratios of the rate plus this percentage, so that a rise from zero
 * has a size, and one among rates far below it has none. */
#define PF_NEGLIGIBLE_ERROR_RATE 0.5

/* The run is one of @run_count. Returns: the variance of its error rate, in percent squared. */
double pf_error_rate_variance(size_t failures, size_t count, guint run_count);

/* Returns: the variance of a percentile of @run, in ms squared. It is large below a cliff, such as
 * that between the stalls and the rest, over which the next run's percentile may tip. */
double pf_percentile_variance(const PfDistribution *run, double percent, guint run_count);

/* Returns: the variance of @statistic in a @run that is too short for blocks. */
double pf_short_run_variance(const PfDistribution *run, PfStatistic statistic);
