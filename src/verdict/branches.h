/* Lays two breakdowns by call path side by side, and finds the branches that only one of them has.
 * It takes time in proportion to the names of the parts that have a value, however deep they are.
 */
#pragma once

#include "report/watched.h"

typedef struct PfPathPart {
    const PfPart *part;
    const char *key;    /* private */
    double other_value; /* 0 if the other side has none */
    /* (nullable): NULL if the other side has its path, if only as a caller */
    struct PfBranch *branch;
} PfPathPart;

/* A path that the other side lacks, with all that it calls. */
typedef struct PfBranch {
    double value;
    const PfPart *largest;
    const PfPathPart *caller; /* (nullable): the other side's */
    gboolean is_past_end;     /* it sorts after all of the other side's paths */
    gboolean is_sure;         /* for the user of this module to set */
} PfBranch;

typedef struct {
    PfPathPart *parts; /* those above 0, in order of their paths */
    size_t count;
    double total;
    GPtrArray *branches; /* PfBranch */
} PfPathSide;

/* Leaves out the @parts within the paths of @left_out (nullable). @arena owns the result. */
PfPathSide pf_path_side(PfArena *arena, const PfPart *parts, size_t count,
                        const GPtrArray *left_out);

/* Fills in the branches of @side, and what its parts say of @other. */
void pf_find_branches(PfArena *arena, const PfPathSide *side, const PfPathSide *other);
