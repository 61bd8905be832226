/* The unweighted least-squares line, with intercept. */
#pragma once

#include <stddef.h>

typedef struct {
    double slope;
    double r_squared;             /* NaN if all y are equal */
    double slope_se;              /* this and the interval are NaN with fewer than three points */
    double slope_low, slope_high; /* 95% */
} PfLineFit;

/* Needs at least two distinct @x. */
PfLineFit pf_fit_line(const double *x, const double *y, size_t count);
