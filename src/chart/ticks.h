/* Round values along a ruler, with their labels. */
#pragma once

#include "chart/ruler.h"

/* Returns: (transfer none): PfTick in rising order, all within the range and about @step_count
 * steps apart; the axis' own ticks if it has any. @arena owns them. Labels carry the unit if the
 * axis has no title to do so. */
GArray *pf_ticks(const PfRuler *ruler, int step_count, PfArena *arena);
