/* A series of runs as levels, in its own unit. */
#pragma once

#include "stats/steps.h"

/* With fewer runs than this, nothing is said about a series. */
#define PF_LEAST_RUNS 6

/* Puts values on the scale of noise.h: logarithms of their distance from an origin, or plain
 * multiples of their mean size if one of them is not above it. */
typedef struct {
    double origin;
    double unit; /* of the plain scale; 0 on the logarithmic one */
    double sign; /* -1 turns the scale round */
} PfRunScale;

/* Replaces the finite @values by their places on the scale that it returns. */
PfRunScale pf_rescale_runs(double *values, size_t count, double origin, double sign);
double pf_to_run_scale(const PfRunScale *self, double value);
double pf_from_run_scale(const PfRunScale *self, double place);

/* Returns: how much a value near @value changes for a change of 1 on the scale. */
double pf_run_scale_slope(const PfRunScale *self, double value);
PfLevel pf_level_from_run_scale(const PfRunScale *self, PfLevel level);

/* Single series tell their correlation only roughly, and those of one source share most of it.
 * Reorders the @count results of pf_run_correlation, each from about so many @runs.
 * Returns: one for all of them that errs on the high side. */
double pf_pool_correlations(double *estimates, size_t count, size_t runs);

/* Returns: the @pooled correlation, unless the series' @own estimate is plainly higher. */
double pf_choose_correlation(double pooled, double own, size_t runs);

typedef struct {
    GArray *levels; /* PfLevel */
} PfLevels;

/* Finds the levels of a series on its own. Needs PF_LEAST_RUNS finite @values. @strictness is that
 * of pf_find_steps. */
PfLevels pf_find_levels(const double *values, size_t count, double origin, double strictness);
void pf_levels_clear(PfLevels *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfLevels, pf_levels_clear)
