/* The time series of runs: the time of one iteration, and readings such as memory or power. */
#pragma once

#include "kinds/calltree/analysis/profile.h"

typedef struct {
    gint64 at; /* the first iteration of its block */
    double value;
} PfIterationPoint;

/* Returns: (nullable): the metric of the times in the series of @profile. */
const PfCallMetric *pf_iteration_time(const PfCallProfile *profile);

/* Returns: whether @column of @run is a series of readings. */
gboolean pf_is_series_of_readings(const PfCallRun *run, const PfCallColumn *column);

/* Returns: (transfer full): for each block, the PfIterationPoint that is the median of @profiles.
 * Of a time it is that of one iteration, and of any other @metric the highest reading. */
GArray *pf_iteration_curve(const GPtrArray *profiles, const PfCallMetric *metric);
