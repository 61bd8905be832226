/* Numbers and names for the call paths and the regions of all a source's runs. A region is all the
 * paths that end in one name: in a sampled profile, a function. */
#pragma once

#include "kinds/calltree/analysis/profile.h"
#include "kinds/calltree/paths.h"

/* The subject of a deeper path is shortened, or subjects would grow with the square of the depth.
 */
#define PF_DEEPEST_WHOLE_SUBJECT 1000

/* Each subject repeats the names above it, so a small file can ask for any amount of them. */
#define PF_SUBJECTS_LIMIT_MIB 4096

/* Most stacks of a large sampled profile were caught once or twice. If it has more paths
 * than this, the slight ones count only towards their callers and functions. */
#define PF_MOST_PATHS_IN_FULL 5000
/* Of the total: a path below it is slight. */
#define PF_SLIGHT_SHARE 0.001

typedef struct {
    PfPaths *paths;   /* the newest run's come first, in its order */
    guint path_count; /* with the empty one */
    guint *order;     /* the others, depth first */

    /* By path */
    const char **subjects;
    const char **labels; /* the shortest ending of the subject that no other path has */
    const PfCallNode *const *path_nodes; /* its node in the newest run that has it */
    const guint *path_regions;

    guint region_count;
    const PfCallNode *const *region_nodes; /* by region: one of its nodes */
} PfCallIndex;

/* Sets the numbers in @profiles, which are oldest first. @owner names them in a message.
 * Returns: (nullable): the index, which @arena owns. */
PfCallIndex *pf_call_index_new(PfArena *arena, const GPtrArray *profiles, const char *owner,
                               GError **error);
