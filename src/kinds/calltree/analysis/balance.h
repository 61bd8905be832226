/* How evenly tonight's runs share the work among their ranks. Values are medians over the runs. */
#pragma once

#include "kinds/calltree/analysis/analysis.h"

/* Of a path's inclusive value. */
typedef struct {
    guint path;
    double lowest, mean, highest;
} PfUnevenPath;

/* Returns: (transfer full): the @limit PfUnevenPaths whose slowest rank is furthest above the mean,
 * without the callers that a callee explains. */
GArray *pf_find_uneven_paths(const PfCallAnalysis *analysis, size_t limit);

/* Returns: (transfer full): the exclusive values of @paths, a GArray of guint: for each path, one
 * on each rank of the newest run. */
double *pf_values_by_rank(const PfCallAnalysis *analysis, const GArray *paths);
