/* Signs that a campaign did not go as planned. */
#pragma once

#include "kinds/overhead/analysis/campaign.h"

/* Returns: whether the first of the replicates' @durations (doubles) lies far from the others. */
gboolean pf_has_warm_up(const GArray *durations);

/* Within a file, each benchmark of each set runs in each iteration under each collector. Adds to
 * @lacking the collectors that fall short of that among the PfTimedRuns of @runs.
 * Returns: by how many runs. */
size_t pf_count_lost_runs(const GPtrArray *runs, PfNames *lacking);
