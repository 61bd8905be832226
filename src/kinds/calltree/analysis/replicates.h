/* Each run's value of the watched series of call paths and functions. */
#pragma once

#include "kinds/calltree/analysis/across_runs.h"
#include "kinds/calltree/analysis/analysis.h"

/* Appends the @value of @profile, which stands on so many @samples (NaN if unknown). */
void pf_add_sampled_replicate(PfWatched *watched, const PfCallProfile *profile, double value,
                              double samples);

/* @series is by path or by region, with NULL for most. Those of paths get the inclusive values of
 * @runs, and those of regions the exclusive ones. A run that lacks one counts as 0, but a night on
 * which most runs lack it gives no replicates: it was not there, rather than fast. */
void pf_add_replicates(const PfCallAnalysis *analysis, const GPtrArray *runs, PfGrouping grouping,
                       PfWatched *const *series);
