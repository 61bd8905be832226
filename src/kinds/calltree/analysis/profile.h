/* One run weighed by the main metric: inclusive and exclusive values, and their range over ranks.
 */
#pragma once

#include "kinds/calltree/model.h"

/* Arrays are by node. All but @paths are NULL if the run lacks the main metric. */
typedef struct {
    const PfCallRun *run;
    guint night;                /* how many nights old it is */
    const PfCallColumn *column; /* (nullable): the main metric's */
    gboolean is_summary;        /* the profiler has already reduced its ranks */
    double ranks;
    double total;                  /* NaN without the metric */
    double *inclusive, *exclusive; /* means over the ranks */
    double *rank_min, *rank_max;   /* (nullable): of the inclusive value; NaN where unknown */
    guint *paths;                  /* each node's number among the paths of the whole source */
} PfCallProfile;

/* @metric is nullable. Leaves @paths to the caller. */
void pf_call_profile_init(PfCallProfile *self, const PfCallRun *run, const PfCallMetric *metric);
void pf_call_profile_clear(PfCallProfile *self);

/* Fills both arrays, by node, with the values on the rank at @position among the run's. */
void pf_call_profile_on_rank(const PfCallProfile *self, guint position, double *inclusive,
                             double *exclusive);

/* Returns: whether two runs' times can be compared: they have like ranks and conditions. */
gboolean pf_call_profiles_are_alike(const PfCallProfile *a, const PfCallProfile *b);
