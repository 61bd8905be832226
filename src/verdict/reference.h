/* The other side of a source's comparison, series by series. */
#pragma once

#include "report/check.h"

/* A level that has stood for so many nights is no accident. */
#define PF_LASTING_NIGHTS 7

typedef struct {
    /* In the unit of tonight's series; with NaN for its value if that cannot be. */
    const PfWatched *series;
    const char *other_unit; /* (nullable): the one that could not be converted */
    /* (nullable): the series that holds all of its breakdown */
    const PfWatched *whole;
    /* Each of its replicates is a night, so tonight's runs count as one too. */
    gboolean is_by_night;
    /* How many nights before tonight were already worse than it. */
    guint worse_nights;
    GArray *recent_worse; /* (nullable): PfReplicate, the last few of those nights */
    /* How far the earlier nights suggest that one night can be off, as a logarithm. */
    double likely_spike;
    /* (nullable): the verdict on all the nights, once they are enough to show the noise */
    const PfCheck *of_nights;
    gboolean is_sudden; /* with that: the last nights are far beyond all before them */
} PfCounterpart;

typedef struct {
    const char *name;
    GPtrArray *counterparts; /* PfCounterpart */
    /* (nullable): the whole run as it was before a level that only lacks some of its regions */
    const PfWatched *full_run;
} PfOtherSide;

/* Returns: the side of @source's `baseline`, which @arena owns. */
PfOtherSide pf_baseline_side(const PfSource *source, PfArena *arena);

/* The series of a region that was renamed takes the subject of its successor. Among
 * the @earlier series (PfWatched), the nights of both become one series. */
void pf_follow_renames_in_baseline(const PfSource *source, const GPtrArray *counterparts,
                                   PfArena *arena);
void pf_follow_renames_in_earlier_runs(PfSource *source, GPtrArray *earlier, PfArena *arena);
