/* What the last runs of a series say before they have lasted long enough to be a level. */
#pragma once

#include "history/views.h"

/* The last runs may stand apart without being confirmed as a level. At most so many are tested. */
#define PF_LONGEST_JUMP 10

/* The last runs, set against the rest of their level. */
typedef struct {
    PfLevel before, after;
    PfShift shift;
} PfJump;

const PfLevel *pf_view_last_level(const PfTrendView *view);

double pf_view_tonight(const PfTrendView *view);

gboolean pf_is_tonight_nearer(const PfTrendView *view, const PfLevel *near, const PfLevel *far);

/* Tests the last @runs of the level that began at @start. */
PfJump pf_test_jump(const PfTrendView *view, size_t start, size_t runs, int direction);

/* Returns: whether tonight is no further from @level than any machine may put a single run. */
gboolean pf_is_ordinary_spike(const PfTrendView *view, double level);

/* Returns: the size that a PfShift needs to be told. */
double pf_suspect_evidence(const PfTrendView *view);

/* Returns: whether the last runs, at the level @after, have risen enough to be told. */
gboolean pf_is_large_jump(const PfTrendView *view, const PfLevel *before, const PfLevel *after);

/* Returns: the likeliest rise at the end of the last level; one without evidence if none is
 * suspect. */
PfJump pf_find_suspect(const PfTrendView *view);
