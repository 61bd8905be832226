/* What is judged of a call-tree source: the run as a whole, and the call paths that matter to it.
 */
#pragma once

#include "kinds/calltree/analysis/analysis.h"

/* The kind's `watch_nights`. */
void pf_calltree_watch_nights(PfSource *source, guint newest, guint oldest, GPtrArray *list);

/* Return the metric of the series of call paths, and the name of their breakdown. */
const char *pf_path_series_metric(const PfCallAnalysis *analysis);
const char *pf_breakdown_name(const PfCallAnalysis *analysis);

/* Returns: (nullable): tonight's series of the run's @metric, such as "total". */
const PfWatched *pf_run_series(const PfSource *source, const char *metric);

/* Returns: (nullable): the check of the run's elapsed time, or else its total, if it has a change.
 */
const struct PfCheck *pf_whole_run_check(const PfSource *source);

gboolean pf_is_function_series(const PfWatched *watched);
