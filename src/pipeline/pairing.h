/* `baseline = SOURCE`: which source is judged against which. */
#pragma once

#include "pipeline/job.h"
#include "report/report.h"

/* Refuses a `baseline` that names no fitting section. @sources are the planned ones. */
gboolean pf_check_baselines(const PfJob *job, const GPtrArray *sources, GError **error);

/* Sets each read source's baseline, pairing the parts of split sections by their value. A part that
 * only the baseline has adds a failing check to @report. */
void pf_pair_baselines(PfReport *report);

/* Returns: whether others are judged against @source, while it has no baseline itself. */
gboolean pf_is_only_baseline(const PfJob *job, const PfSource *source);
