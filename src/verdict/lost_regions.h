/* Regions that are too small to be missed one by one are missed together. That is how a run that
 * stopped, or a file that was cut between two records, is told from a gain. */
#pragma once

#include "report/check.h"

typedef struct {
    double percent;        /* of the earlier run; 0 unless it is worth a finding */
    const PfPart *largest; /* (nullable): of the lost parts */
} PfLostRegions;

/* Weighs the parts of @before that @whole lacks, and whose work has not turned up elsewhere. Those
 * that one of the @checks (nullable) of @source has found missing are left to it. */
PfLostRegions pf_find_lost_regions(const PfSource *source, const PfWatched *whole,
                                   const PfPart *before, size_t before_count,
                                   const GPtrArray *checks);

/* Appends the suspect for @lost to @checks. @arena owns it. */
PfCheck *pf_check_lost_regions(PfArena *arena, GPtrArray *checks, PfReference reference,
                               const PfSource *source, const PfWatched *whole, PfLostRegions lost);

typedef struct {
    gboolean are_fewer;  /* some are gone, and new ones do not make up for them */
    gboolean are_slower; /* than they were, and than the whole */
} PfKeptRegions;

/* Looks at the regions that both sides of @whole, the check of a whole run, have. */
PfKeptRegions pf_weigh_kept_regions(const PfCheck *whole);
