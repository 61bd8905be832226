/* Compares two small sets of runs. Values are logarithms, and a higher one is worse. */
#pragma once

#include "stats/moments.h"

/* One side of a comparison. */
typedef struct {
    const double *values; /* ascending; at least one */
    size_t count;
    double within_variance; /* of one run's value, from the noise within it; 0 if unknown */
    double shared_variance; /* of what all the runs have in common, such as their process */
} PfRuns;

/* What a side says about the noise, once its stray runs are left out. */
typedef struct {
    size_t first, end; /* the runs that were kept */
    PfMoments moments; /* of those */
} PfSteadyRuns;

typedef struct {
    double chance;         /* that noise alone makes the runs look this much worse */
    double standard_error; /* of the difference, without either side's strays */
    double freedom;
    double run_deviation; /* of a single run */
} PfEvidence;

PfSteadyRuns pf_steady_runs(const PfRuns *runs);

/* Returns: the variance from run to run beyond the noise within a run; NaN without two steady runs.
 */
double pf_run_variance(const PfRuns *runs);

/* Reorders the @variances of some like series. Returns: their mean, which no wild one can sway. */
double pf_usual_run_variance(double *variances, size_t count);

/* Weighs whether @runs are worse than @reference. Raising any of @runs never raises the chance.
 * @usual_run_variance is the pf_usual_run_variance of references like this one, or NaN. */
PfEvidence pf_weigh_runs(const PfRuns *runs, const PfRuns *reference, double usual_run_variance);
