/* Finds where a series of runs changed its level. */
#pragma once

#include "stats/step_evidence.h"

#include <glib.h>

/* A level is confirmed once it has lasted this many runs. */
#define PF_CONFIRMING_RUNS 3

/* A step needs @strictness more evidence than in a series that is judged on its own: each 1 makes
 * false steps about e times rarer.
 * Returns: (transfer full): the first run of each new level, as size_t, in order. */
GArray *pf_find_steps(const PfRunSeries *series, double strictness);
