/* On a noisy machine the evidence for a step ebbs and flows. A regression that has been proven once
 * stays open until there is evidence of a fix, and not merely too little of the step. */
#pragma once

#include "history/trend.h"

/* A regression as an earlier night proved it, in the unit of its series. */
typedef struct {
    double before, after;
    size_t start; /* the place of its first run */
} PfOpenRegression;

/* Returns: the place in @trend of the run of this @date and @label, or of the next one. Each may be
 * empty. */
size_t pf_find_place_of_run(const PfTrend *trend, const char *date, const char *label);

/* Returns: the level at which @regression stands in the judged @trend; NaN if it is over, or if the
 * history no longer has its good runs. */
double pf_open_regression_level(const PfOpenRegression *regression, const PfTrend *trend,
                                double threshold);

/* Returns: @regression, which still stands at its level `after`, as a change of @trend. */
PfChange pf_describe_open_regression(const PfOpenRegression *regression, const PfTrend *trend);
