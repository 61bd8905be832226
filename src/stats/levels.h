/* A series of runs as levels, with steps between them and perhaps a fresh jump at the end. */
#pragma once

#include "stats/steps.h"

/* With fewer runs than this, nothing is said about a series. */
#define PF_LEAST_RUNS 6

typedef struct {
    size_t start, end; /* its runs; @end is the one after the last */
    double value;      /* their mean, without spikes */
    double error;      /* the standard error of @value */
    double run_error;  /* the deviation of a single run */
} PfLevel;

typedef struct {
    GArray *levels; /* PfLevel; the last one ends where @jump starts */
    double freedom; /* of the errors */
    /* The last runs, if they stand apart from the last level but are not confirmed as a new one.
     * Otherwise it is empty, and starts at the end of the series. */
    PfLevel jump;
    double jump_chance; /* that noise alone would give such a jump in that direction; else 1 */
} PfLevels;

/* Needs PF_LEAST_RUNS finite @values. Changes are taken as ratios of (value - @origin), or as
 * differences if a value is not above @origin. @strictness is that of pf_find_steps. */
PfLevels pf_find_levels(const double *values, size_t count, double origin, double strictness);
void pf_levels_clear(PfLevels *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfLevels, pf_levels_clear)
