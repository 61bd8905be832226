/* The slope of a curve, fitted to its single experiments. */
#pragma once

#include "kinds/causal/model.h"
#include "stats/estimate.h"

typedef struct {
    PfEstimate estimate; /* the program's gain for each unit of the subject's */
    double standard_error;
    double freedom;
    double r_squared; /* the share of the experiments' scatter that their levels explain */
    double p_value;   /* two-sided, of a slope of 0; NaN with fewer than three experiments */
} PfSlope;

/* The figures are NaN unless the @observations have visits, and two levels. */
PfSlope pf_fit_slope(const PfObservation *observations, size_t count);
