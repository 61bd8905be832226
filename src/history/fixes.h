/* Whether the last runs of a series have left its regression, before they form a level. */
#pragma once

#include "history/jumps.h"

/* How plain a fall must be. */
typedef enum {
    PF_FIX_LIKELY,
    PF_FIX_PLAIN, /* enough to outweigh a quieter view of the same runs */
} PfFixBar;

/* Returns: how many values @view had when it last showed a fix of the @bad level; 0 if it never
 * did, or if later runs have shown that level again. */
size_t pf_find_fix(const PfTrendView *view, const PfLevel *bad, const PfLevel *good, PfFixBar bar);

/* Returns: the level that a fix would have ended: the last, unless that is most of the way back. */
const PfLevel *pf_bad_level(const PfTrendView *view, const PfLevel *good);

/* Returns: the likeliest fall at the end of the last level that stops short of the @good one; one
 * without evidence if there is none. */
PfJump pf_find_partial_fix(const PfTrendView *view, const PfLevel *good);

/* Returns: the logarithm of how much likelier @value is at the @good level than at the @bad one.
 * Beyond either it says no more than at it, so that no spike decides alone. */
double pf_evidence_of_fix(double value, double good, double bad, double deviation);
