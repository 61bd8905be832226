/* A level, a straight rise or fall, and another level, fitted by least squares. */
#pragma once

#include <stddef.h>

typedef struct {
    size_t start, end; /* the first run off the old level, and the first on the new one */
    double before, after;
    double after_variance; /* in squared deviations of a run */
    double squares;        /* of the distances that are left */
} PfRamp;

/* Needs at least two values. A step is a ramp whose start is its end. Time grows with the square of
 * @count. */
PfRamp pf_fit_ramp(const double *values, size_t count);
