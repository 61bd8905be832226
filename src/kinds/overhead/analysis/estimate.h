/* Averages over replicates, and ratios of them, with 95% intervals. */
#pragma once

#include "base/arena.h"
#include "stats/moments.h"

/* A double is NaN where it cannot be had: all without data, the interval with one replicate. */
typedef struct {
    double value;
    double low, high;
} PfEstimate;

/* Averages a figure of runs within each replicate, and then over the replicates. Start from {0}. */
typedef struct {
    GArray *kept; /* (nullable): each replicate's mean is appended to these doubles */
    PfMoments replicates;
    PfMoments current;
    guint current_replicate;
} PfAverager;

/* The runs of one replicate must follow each other. A @value of NaN is left out. */
void pf_averager_add(PfAverager *self, guint replicate, double value);

/* Returns: the moments of the replicates' means. */
PfMoments pf_averager_finish(PfAverager *self);

/* Returns: the mean; NaN without values. */
double pf_mean_or_nan(const PfMoments *moments);

/* NaN with fewer than two values. */
double pf_standard_error(const PfMoments *moments);

PfEstimate pf_estimate_mean(const PfMoments *moments);

/* The geometric mean of one or more ratios of independent means. Start from {0}. */
typedef struct {
    size_t count;
    double first;
    double log_sum;
    double variance;       /* of log_sum */
    double freedom_weight; /* the denominator of the Welch-Satterthwaite formula */
} PfRatios;

/* Both sides need a value, and a mean above 0. */
void pf_ratios_add(PfRatios *self, const PfMoments *numerator, const PfMoments *denominator);

/* The interval is Welch's, on the log scale. */
PfEstimate pf_ratios_estimate(const PfRatios *self);

/* Returns: @ratio as a change in percent. */
PfEstimate pf_ratio_as_percent(PfEstimate ratio);

/* Returns: 1 or -1 if the interval of @ratio lies above or below 1; otherwise 0. */
int pf_ratio_direction(PfEstimate ratio);

/* Returns: whether @ratio has an interval, and that includes 1. */
gboolean pf_ratio_is_noise(PfEstimate ratio);
