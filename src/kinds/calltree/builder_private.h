/* The builder's insides, shared by the files that fill it and those that make a run of it. */
#pragma once

#include "kinds/calltree/builder.h"

#include <math.h>

/* The iteration of an entry that has none. */
#define PF_OUTSIDE_SERIES G_MININT64

/* Consecutive values of one path with the same rank and iteration share an entry. */
typedef struct {
    guint path;
    guint rank : 31;
    guint is_in_tree : 1;
    gint64 at;
} PfCallEntry;

/* Its arrays are by entry. Items from @length on, and NaNs, are absent. */
struct PfCallTally {
    PfCallMetric metric;
    double *values; /* for a mean, the weighted sums */
    double *counts; /* (nullable) */
    guint length;
    double outside;
    gboolean is_in_tree;
};

typedef struct {
    PfCallFrame frame;
    guint last_entry; /* plus one */
    bool is_in_tree, is_in_series;
} PfPathState;

typedef struct {
    guint path;
    double duration;
} PfTracedCall;

struct PfCallBuilder {
    PfArena *arena;
    PfCallRun *run;
    PfPaths *paths;
    GArray *states;     /* PfPathState, by path; it grows on demand */
    GArray *entries;    /* PfCallEntry */
    GPtrArray *tallies; /* PfCallTally, in order of appearance */
    GHashTable *tallies_by_name;
    GHashTable *ranks; /* a set of numbers */
    guint last_rank;
    guint label_count;
    GHashTable *labels; /* path * label_count + label -> a set of strings */
    GArray *calls;      /* PfTracedCall */
};

PfPathState *pf_call_builder_state(PfCallBuilder *self, guint path);

/* Returns: the number of the entry that is like @wanted, which is added if need be. */
guint pf_call_builder_find_entry(PfCallBuilder *self, const PfCallEntry *wanted);

/* For a mean, @value has been multiplied by @count. */
void pf_call_tally_add(PfCallTally *tally, guint entry, double value, double count);

/* The first half of finishing: the run's nodes, and what is known about each.
 * Returns: (transfer full): the node of each path; PF_NO_NODE for one that no entry needs. */
guint *pf_call_builder_make_tree(PfCallBuilder *builder);

/* Folds @value into *@total, which starts as NaN. A mean is folded as a sum. */
static inline void pf_combine(PfCombine how, double *total, double value)
{
    if (isnan(*total))
        *total = value;
    else if (how == PF_COMBINE_MIN)
        *total = MIN(*total, value);
    else if (how == PF_COMBINE_MAX)
        *total = MAX(*total, value);
    else
        *total += value;
}
