/* When nearly everything changes by about as much, that is one finding and not many. */
#pragma once

#include "report/check.h"

/* How far one series of a source moved at the time in question, whether or not that is proven. */
typedef struct {
    PfCheck *check;
    double worsening;            /* as pf_worsening gives it */
    gboolean is_of_another_time; /* what its check tells of began earlier or later */
} PfMovement;

/* Returns: the logarithm of the ratio, positive for the worse; NaN if there is none. */
double pf_worsening(const PfWatched *series, double before, double after);

/* Returns: whether @check tells of a change, proven or not. */
gboolean pf_check_has_moved(const PfCheck *check);

/* If nearly all subjects moved, typically by @threshold percent or more, gives PF_SHAPE_SHARED to
 * the checks that tell of no more than that, and takes their culprits away. */
void pf_mark_moved_together(const PfMovement *movements, size_t count, double threshold);

/* Does so for the PfChecks of @checks from @first on, which are one source's against its baseline.
 */
void pf_find_shared_change(const GPtrArray *checks, guint first, double threshold);
