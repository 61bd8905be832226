/* Names the part that is to blame for a change. */
#pragma once

#include "report/check.h"

/* A part on both sides. One that a side lacks is 0 there. */
typedef struct {
    const PfPart *part;
    double before, after;
    double share; /* of the change of all the parts, in percent */
} PfPartChange;

/* Returns: (transfer full): the PfPartChanges of @check's series since its parts_before, starting
 * with the one that moved most in the direction of the change. */
GArray *pf_part_changes(const PfCheck *check);

/* Returns: the subject that the series of @check had in its parts_before; that very pointer unless
 * it was renamed since. */
const char *pf_subject_before(const PfCheck *check);

/* Returns: whether the call path @name is @outer, or below it. */
gboolean pf_part_is_within(const char *name, const char *outer);

/* Returns: the region that the call @path ends in. */
const char *pf_last_name(const char *path);

/* Returns: whether the parts of the check's series are call paths: it is one, or a whole run. */
gboolean pf_check_is_of_call_paths(const PfCheck *check);

/* Sets the culprit of @check, whose figures are filled in: the part of its series that moved most
 * in the direction of the change, else the series' own culprit. */
void pf_blame(PfCheck *check);

/* Call it once the checks are settled. Returns: for a caller of its culprit, how many points of its
 * change lie in regions that no finding of its source names; otherwise 0. */
double pf_unexplained_change(const PfCheck *check);

/* Gives a check without a culprit that of another check of its series that moved the same way: an
 * imported history knows no parts, but the baseline may. */
void pf_share_culprits(const GPtrArray *checks);

/* Parts are noisy. Where a check's change is split between some, it blames the one that most of its
 * source's checks do, so that one cause is one finding. */
void pf_agree_on_culprits(const GPtrArray *checks);
