/* Names the part that is to blame for a change. */
#pragma once

#include "report/check.h"

/* Sets the culprit of @check, whose figures are filled in: the part of its series that moved most
 * in the direction of the change since @before, else the series' own culprit. A part that only one
 * side has counts as 0 on the other. */
void pf_blame(PfCheck *check, const PfPart *before, size_t before_count);

/* Gives a check without a culprit that of another check of its series that moved the same way: an
 * imported history knows no parts, but the baseline may. */
void pf_share_culprits(const GPtrArray *checks);
