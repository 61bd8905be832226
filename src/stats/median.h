/* The median, in linear time. */
#pragma once

#include <stddef.h>

/* Reorders @values, none of which is NaN. Returns: their median; NaN if there are none. */
double pf_median(double *values, size_t count);
