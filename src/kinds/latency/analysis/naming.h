/* Short names for paths and stages, for sentences and labels. */
#pragma once

#include "kinds/latency/analysis/profile.h"

/* Returns: (transfer full): for each path's subject, a name with no more operators than it takes to
 * tell the path from the others: "source → … → inference → … → sink". @paths may hold a subject
 * several times. A path that fits into @room characters keeps its whole name. The table borrows the
 * subjects, and @arena owns the names. */
GHashTable *pf_abbreviate_paths(PfArena *arena, const GPtrArray *paths, size_t room);

/* Returns: "inference" for an operator, "decoder → inference" for an edge. */
const char *pf_stage_name(PfArena *arena, const PfStage *stage);
