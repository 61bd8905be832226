/* Sorts in time proportional to the number of values. */
#pragma once

#include <stddef.h>

/* Sorts @values, none of them NaN, in place. @scratch has room for as many. It is quickest on
 * whole numbers, since it only looks at the bits in which the values differ. */
void pf_radix_sort(double *values, double *scratch, size_t count);
