/* One run weighed by the main metric: inclusive and exclusive values, and their range over ranks.
 */
#pragma once

#include "kinds/calltree/model.h"

/* Arrays are by node. Values are in the main metric's unit, whatever unit the run was written in.
 * Without that metric they are NaN, or NULL. */
typedef struct {
    const PfCallRun *run;
    guint night;                /* how many nights old it is */
    const PfCallColumn *column; /* (nullable): the main metric's */
    const char *unit;           /* the main metric's */
    double unit_factor;         /* from the column's unit */
    gboolean is_summary;        /* the profiler has already reduced its ranks */
    double ranks;
    double total;   /* the sum of the roots */
    double outside; /* spent in no region, and no part of the total; NaN if it is not recorded */
    double elapsed; /* NaN unless the metric is time by the clock */
    gboolean sums_threads;         /* the total is well above the elapsed time */
    double *inclusive, *exclusive; /* means over the ranks */
    double *rank_min, *rank_max;   /* (nullable): of the inclusive value; NaN where unknown */
    double *inclusive_samples;     /* (nullable): how many the inclusive value stands on */
    double samples;                /* of the whole run; NaN if unknown */

    /* Set by pf_call_index_new: each node's numbers among those of the whole source. */
    guint *paths; /* PF_EMPTY_PATH for one that is too slight to get a number */
    guint *regions;
    double slight_paths; /* how many have no number */
} PfCallProfile;

/* @metric is nullable. */
void pf_call_profile_init(PfCallProfile *self, const PfCallRun *run, const PfCallMetric *metric);
void pf_call_profile_clear(PfCallProfile *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfCallProfile, pf_call_profile_clear)

/* Fills both arrays, by node, with the values on the rank at @position among the run's. */
void pf_call_profile_on_rank(const PfCallProfile *self, guint position, double *inclusive,
                             double *exclusive);

static inline const PfCallProfile *pf_profile_at(const GPtrArray *profiles, guint index)
{
    return profiles->pdata[index];
}

/* Returns: the index after the last of @profiles, which are in order, of the night at @first. */
guint pf_end_of_night(const GPtrArray *profiles, guint first);
