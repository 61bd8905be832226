/* A side of a comparison: what a set of runs typically looks like. */
#pragma once

#include "kinds/calltree/analysis/index.h"
#include "report/watched.h"

/* Arrays are by path. Each value is a median, in which a run that lacks the path counts as 0. */
typedef struct {
    guint run_count;
    guint path_count; /* of a typical run, with the slight ones */
    double total;     /* NaN without runs */
    double *inclusive, *exclusive;
    double *own;   /* the exclusive value, with that of the callees that only stand for it */
    guint *counts; /* how many runs have the path */
} PfCallSide;

/* All @profiles have the main metric. With @as_shares, values are in percent of each run's total.
 * @arena owns the result. */
PfCallSide *pf_call_side_new(PfArena *arena, const PfCallIndex *index, const GPtrArray *profiles,
                             gboolean as_shares);

/* Returns: whether a typical run has @path. */
gboolean pf_call_side_has(const PfCallSide *self, guint path);

/* Returns: what turns a value of @profile into one of a side. */
double pf_side_factor(const PfCallProfile *profile, gboolean as_shares);

/* A side's own values, depth first, so that those within a path are one slice. */
typedef struct {
    const PfPart *parts;
    guint *starts, *lengths; /* by path; the empty one has all */
    double least_kept;       /* slighter paths are left out; 0 if none is */
} PfCallBreakdown;

/* A large tree's slightest paths are left out. @arena owns the parts, and @scratch the rest. */
PfCallBreakdown pf_call_breakdown(PfArena *arena, PfArena *scratch, const PfCallIndex *index,
                                  const PfCallSide *side);
