/* On a noisy machine the evidence for a step ebbs and flows. A regression that has been proven once
 * stays open until there is evidence of a fix, and not merely too little of the step. */
#pragma once

#include "history/trend.h"

/* A regression as last night's report told it, in the unit of its series. */
typedef struct {
    double before, after;
    const char *since, *first_label; /* of its first run; each may be empty */
} PfOpenRegression;

/* Returns: the level at which @regression stands in the judged @trend; NaN if it is over, or if the
 * history no longer has its good runs. */
double pf_open_regression_level(const PfOpenRegression *regression, const PfTrend *trend,
                                double threshold);
