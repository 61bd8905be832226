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

/* Each side needs at least one run. */
PfComparison pf_compare_runs(const PfRuns *before, const PfRuns *after);
