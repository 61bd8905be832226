/* What the last runs of a series say before they have lasted long enough to be a level. */
#pragma once

#include "history/views.h"

/* The last runs, set against the rest of their level. */
typedef struct {
    PfLevel before, after;
    PfShift shift;
} PfJump;

const PfLevel *pf_view_last_level(const PfTrendView *view);

double pf_view_tonight(const PfTrendView *view);

gboolean pf_is_tonight_nearer(const PfTrendView *view, const PfLevel *near, const PfLevel *far);

/* Returns: how many values @view had when it last showed a fix of the @bad level; 0 if it never
 * did, or if a later run was nearer that level than the @good one. */
size_t pf_find_fix(const PfTrendView *view, const PfLevel *bad, const PfLevel *good);

/* Returns: the level that a fix would have ended: the last, unless that is most of the way back. */
const PfLevel *pf_bad_level(const PfTrendView *view, const PfLevel *good);

/* Returns: the likeliest fall at the end of the last level that stops short of the @good one; one
 * without evidence if there is none. */
PfJump pf_find_partial_fix(const PfTrendView *view, const PfLevel *good);

/* Returns: whether tonight is no further from @level than any machine may put a single run. */
gboolean pf_is_ordinary_spike(const PfTrendView *view, double level);

/* Returns: the size that a PfShift needs to be told. */
double pf_suspect_evidence(const PfTrendView *view);

/* Returns: whether the last runs, at the level @after, have risen enough to be told. */
gboolean pf_is_large_jump(const PfTrendView *view, const PfLevel *before, const PfLevel *after);

/* Returns: the likeliest rise at the end of the last level; one without evidence if none is
 * suspect. */
PfJump pf_find_suspect(const PfTrendView *view);
