/* Finds where a series of runs changed its level. It goes through the runs in their order and asks
 * what could be known by each, so a step that was found once is found on every later night. */
#pragma once

#include "stats/shift.h"

typedef struct {
    size_t start, end; /* its runs; @end is the one after the last */
    double value;      /* their mean, with spikes cut down */
    double error;      /* the standard error of @value */
} PfLevel;

/* A step needs @strictness more evidence than in a series that is judged on its own: each 1 makes
 * false steps about e times rarer. Fills in each run's distance from its level in @residuals.
 * Returns: (transfer full): the PfLevels, in order. */
GArray *pf_find_steps(const PfTrack *track, double strictness, double *residuals);

PfLevel pf_measure_level(const PfTrack *track, size_t start, size_t end);
