/* The noise of a series of runs, measured by the changes from run to run, which steps and drift
 * hardly disturb. Values are on a scale where 0.01 is about one percent, such as logarithms. */
#pragma once

#include <stddef.h>

/* No more runs than this are looked at on either side of any place. */
#define PF_REACH 64
/* A series that never varies is taken to have this much noise. */
#define PF_LEAST_DEVIATION 0.001
/* A run this many deviations from its level is a spike. */
#define PF_SPIKE_DEVIATIONS 3
/* One run proves a change only if it is this many times as far off as any earlier run. */
#define PF_BEYOND_SPIKES 2

/* Returns: the deviation that runs would have if those @lag apart were independent, leaving spikes
 * and a steady drift aside. It looks at the last 2 * PF_REACH of the @count @values. */
double pf_change_deviation(const double *values, size_t count, size_t lag);

/* Returns: an estimate of the correlation between neighbouring runs. It is rough, and may be below
 * 0; NaN if the runs are too few or never vary. */
double pf_run_correlation(const double *values, size_t count);

/* Returns: how many independent runs @count consecutive ones are worth. */
double pf_effective_runs(double count, double correlation);

/* Returns: the mean of the @count @values, each drawn in to at most @limit from their median. */
double pf_typical_value(const double *values, size_t count, double limit);

/* Copies @values to @smooth, with each replaced by the median of itself and its neighbours. */
void pf_remove_spikes(const double *values, size_t count, double *smooth);
