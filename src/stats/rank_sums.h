/* How far the later runs of a series lie above the earlier ones, by their order alone. */
#pragma once

#include <stddef.h>

/* Sets @shares[split], for each split from 1 to @count - 1, to the share of the pairs of one value
 * before it and one from it on in which the later is higher. A tie counts half. */
void pf_shares_of_rising_pairs(const double *values, size_t count, double *shares);
