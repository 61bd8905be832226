/* How each call path of a source differs from its baseline, or else from its earlier runs. */
#pragma once

#include "kinds/calltree/analysis/analysis.h"

typedef enum {
    PF_SHIFT_NONE, /* too small, or within the noise */
    PF_SHIFT_UP,
    PF_SHIFT_DOWN,
} PfShift;

/* Values are NaN on a side that lacks the path. */
typedef struct {
    const PfCallAnalysis *analysis; /* of the side that numbers @path */
    guint path;
    double before, after; /* exclusive */
    double inclusive_before, inclusive_after;
    double change; /* exclusive; a missing side counts as 0 */
    double spread; /* standard deviation of @before; NaN if unknown */
    PfShift shift;
    gboolean is_rare; /* fewer than half the runs before had it */
} PfPathChange;

typedef struct {
    const char *against; /* in words: "the median of 5 earlier runs" */
    double total_before, total_after;
    GArray *paths;  /* PfPathChange; first those of the source, by path, from the empty one on */
    GArray *ranked; /* guint: the largest changes, those that stand out first */
} PfCallChanges;

/* Returns: (nullable): the changes, which @arena owns; NULL if there is nothing to compare with. */
PfCallChanges *pf_call_changes_new(PfArena *arena, const PfSource *source, size_t top);

const PfPathChange *pf_call_changes_ranked(const PfCallChanges *self, guint position);
