/* A figure with its 95% interval: of a mean, or of a ratio of means. */
#pragma once

#include "stats/moments.h"

#include <glib.h>
#include <math.h>

/* A double is NaN where it cannot be had: all without data, the interval with one value. An end
 * that the data do not bound is infinite. */
typedef struct {
    double value;
    double low, high;
} PfEstimate;

#define PF_NO_ESTIMATE ((PfEstimate){.value = NAN, .low = NAN, .high = NAN})

/* Student's interval around @value; none unless @freedom is above 0. */
PfEstimate pf_estimate_around(double value, double standard_error, double freedom);

/* Returns: 1 or -1 if the interval lies above or below @neutral; otherwise 0. */
int pf_estimate_direction(PfEstimate self, double neutral);

/* Returns: whether there is an interval, and it includes @neutral. */
gboolean pf_estimate_includes(PfEstimate self, double neutral);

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
