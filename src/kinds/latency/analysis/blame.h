/* The parts among which a change in a path's latency is shared out. */
#pragma once

#include "kinds/latency/analysis/profile.h"

typedef struct PfLongestPaths PfLongestPaths;

/* Finds the longest path between each root and leaf of @profile. @arena owns the result. */
PfLongestPaths *pf_longest_paths_new(PfArena *arena, const PfLatencyProfile *profile);

/* Returns: the PfParts of @path, which make up a typical run's mean latency, or its tail's. They
 * are its stages, except that a short cut to a join, where a message waits for a longer branch, is
 * broken down into that branch's stages and a remainder. So one slow operator is blamed on both. */
const GArray *pf_list_parts(const PfLongestPaths *longest_paths, const PfLatencyPath *path,
                            gboolean of_tail);
