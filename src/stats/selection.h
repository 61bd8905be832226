/* The median in linear time, for callers that do not need the values sorted. */
#pragma once

#include <stddef.h>

/* Reorders @values, none of which is NaN. Returns: their median; NaN if there are none. */
double pf_select_median(double *values, size_t count);
