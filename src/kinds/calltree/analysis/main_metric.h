/* The one metric that a source's trees are weighed by. */
#pragma once

#include "kinds/calltree/model.h"

/* Sets *@metric to the one called @wanted in the newest of @runs that has it; or, if @wanted is
 * NULL, to the newest run's most telling one, which is NULL if none is an additive cost. */
gboolean pf_choose_main_metric(const GPtrArray *runs, const char *wanted,
                               const PfCallMetric **metric, GError **error);

/* Returns: (nullable): the column of @run that measures the same as @metric. */
const PfCallColumn *pf_find_main_column(const PfCallRun *run, const PfCallMetric *metric);

/* Returns: what turns a value of a run's @own column into the unit of @metric, or NaN. */
double pf_main_unit_factor(const PfCallMetric *own, const PfCallMetric *metric);
