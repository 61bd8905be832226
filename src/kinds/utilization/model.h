/* How busy a GPU was: for each run, percentages at equal intervals. */
#pragma once

#include "report/source.h"

typedef struct {
    PfArena *arena;
    GPtrArray *runs; /* each a GArray of double */

    /* The analysis sets these, of all runs together. */
    size_t count;
    double mean, min, max, median; /* NaN without a value */
    const PfWatched *watched;      /* the mean of each run */
} PfUtilization;

/* Returns: one with no runs, which is now the model of @source. */
PfUtilization *pf_utilization_new(PfSource *source);

/* Returns: (transfer none): the array to which the new run's percentages are appended. */
GArray *pf_utilization_add_run(PfUtilization *self);
