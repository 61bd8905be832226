/* Each region's totals over all its call paths. */
#pragma once

#include "kinds/calltree/analysis/analysis.h"

typedef struct {
    guint number;
    const char *name;
    const char *location; /* (nullable) */
    gboolean is_gpu;
    double exclusive;
    guint path_count; /* in a typical run */
} PfRegion;

/* Returns: tonight's PfRegions with the @limit highest exclusive values, highest first. @arena owns
 * them. *@count is how many regions tonight's runs have. */
GArray *pf_top_regions(PfArena *arena, const PfCallAnalysis *analysis, size_t limit, guint *count);

/* The same by the exclusive GPU time, of kernels and copies only. Sets *@metric to that time; or to
 * NULL, if the runs have none beside the main metric. */
GArray *pf_top_kernels(PfArena *arena, const PfCallAnalysis *analysis, size_t limit,
                       const PfCallMetric **metric);

/* Returns: (transfer full): by node, whether no caller of it is in its region. The inclusive values
 * of those add up to the region's, in which a stack counts once however often it recurs. */
gboolean *pf_find_outermost_calls(const PfCallIndex *index, const PfCallProfile *profile);
