/* Mean and spread of a stream of values, by Welford's method. Start from {0}. */
#pragma once

#include <stddef.h>

typedef struct {
    size_t count;
    double mean;
    double squares; /* the sum of squared distances from the mean */
} PfMoments;

void pf_moments_add(PfMoments *self, double value);
PfMoments pf_moments_of(const double *values, size_t count);

/* Divides by n; NaN without values. */
double pf_population_stddev(const PfMoments *self);

/* Divides by n - 1; NaN with fewer than two values. */
double pf_sample_variance(const PfMoments *self);

typedef struct {
    double lowest, highest;
} PfExtremes;

PfExtremes pf_extremes_of(const double *values, size_t count);

/* Returns: -1, 0 or 1 as @a is below, equal to or above @b; NaN is above everything. */
int pf_order(double a, double b);

/* pf_order for qsort and g_array_sort. */
int pf_compare_doubles(const void *a, const void *b);
