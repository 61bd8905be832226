/* A test of noise can miss any rise in a series that is wild enough. A large one is told all the
 * same, by its size and by how few of the runs before it were as slow. */
#pragma once

#include "history/jumps.h"

/* Returns: whether the runs from @rise->after.start on are such a rise. @rising_share is theirs
 * over the runs before, from pf_shares_of_rising_pairs. */
gboolean pf_is_large_rise(const PfTrendView *view, const PfJump *rise, double rising_share);

/* Returns: whether the last level ends in such a @rise, which may be tonight alone. */
gboolean pf_find_large_rise(const PfTrendView *view, PfJump *rise);

/* Returns: whether tonight is far above every recent run, and then their @level. */
gboolean pf_is_far_above_recent_runs(const PfTrendView *view, PfLevel *level);
