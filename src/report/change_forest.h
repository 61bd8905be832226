/* Checks as a forest plot: each one's change with its interval and its verdict. */
#pragma once

#include "report/bars.h"
#include "report/check.h"

/* Returns: the first @top of the PfChecks @checks, with those of one source together. */
PfBars *pf_change_forest(PfArena *arena, const char *title, const GPtrArray *checks, size_t top);

/* Appends a row for the geometric mean, in percent, of @count changes of @metric. It has no
 * verdict. */
void pf_change_forest_add_mean(PfBars *forest, const char *metric, size_t count, double change);
