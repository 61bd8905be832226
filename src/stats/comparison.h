/* Compares two small sets of runs, on a log scale. */
#pragma once

#include "stats/moments.h"

typedef struct {
    PfMoments logs;   /* of the runs' values */
    PfMoments within; /* of the variances of those logs from noise within a run, where known */
} PfRuns;

typedef struct {
    double before, after;    /* geometric means */
    double ratio, low, high; /* after / before, and its 95% interval */
    double p_value;          /* one-sided, in the direction of the change */
} PfComparison;

/* Adds a run. @value must be above 0; @variance is that of @value, or NaN. */
void pf_runs_add(PfRuns *self, double value, double variance);

/* Returns: the variance of the logs from run to run beyond the noise within a run, scaled so that
 * the median over many series is unbiased; NaN if neither side has two runs. */
double pf_run_variance(const PfRuns *before, const PfRuns *after);

/* Each side needs at least one run. @usual_run_variance is the median pf_run_variance of series
 * like this one, or NaN. */
PfComparison pf_compare_runs(const PfRuns *before, const PfRuns *after, double usual_run_variance);
