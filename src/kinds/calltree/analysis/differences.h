/* Tonight beside its reference, path by path. Nothing here is a verdict: the reference is that of
 * the source's worst check, and without a check the runs of the nights before. */
#pragma once

#include "kinds/calltree/analysis/analysis.h"
#include "report/check.h"

typedef struct PfPathDifference {
    const char *subject, *label;
    guint parent; /* its position; a caller always comes first */

    /* Own values; NaN where a side does not tell. */
    double before, after;
    double inclusive_before, inclusive_after;
    gboolean was_there, is_there;

    /* (nullable): the vanished path whose work it does now, and whose values it has as @before */
    const struct PfPathDifference *former;
    const struct PfPathDifference *successor; /* (nullable): the reverse; it has the difference */

    const PfCheck *check; /* (nullable): of its inclusive value */
    const PfCheck *blame; /* (nullable): the worst finding's check that has it as its culprit */
} PfPathDifference;

typedef struct PfCallDifferences {
    const PfCheck *check; /* (nullable): the one that gives the reference */
    const char *against;  /* in words */
    double total_before;  /* NaN if there is a check, or runs are compared by share */
    /* The history keeps only the largest paths, so one that it lacks is unknown and not new. */
    gboolean is_complete;
    /* By path; after those come the ones that only the reference has. */
    PfPathDifference *paths;
    guint count;
    gboolean has_finding; /* some path is the cause of one */
    double largest;       /* of the differences in own values, without its sign */
} PfCallDifferences;

/* @source has its checks, and runs tonight.
 * Returns: (nullable): the differences, which its arena owns; NULL without a reference. */
PfCallDifferences *pf_call_differences_new(const PfSource *source);

/* Returns: how much the own value grew; NaN if that is unknown, or counted under a new name. */
double pf_path_difference(const PfPathDifference *self);

/* Returns: (nullable): the check by which the path is part of a finding, as subject or culprit. */
const PfCheck *pf_finding_check(const PfPathDifference *self);

/* Returns: (nullable): the check whose reference gives the path its value before. */
const PfCheck *pf_row_check(const PfPathDifference *self);

/* Returns: whether it is a finding's culprit, or the subject of one that has none. */
gboolean pf_path_is_cause(const PfPathDifference *self);

/* Returns: (transfer full): the positions of the @limit paths most worth showing: the causes of
 * findings, worst first, and then the largest differences. */
GArray *pf_rank_differences(const PfCallDifferences *self, size_t limit);

/* Returns: the own value that @region had in the reference, over all its paths; or NaN. */
double pf_region_before(const PfCallDifferences *self, const PfCallIndex *index, guint region);
