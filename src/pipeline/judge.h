/* The judging stage: history, baselines, limits and acceptances, then findings and the status. */
#pragma once

#include "history/history.h"
#include "pipeline/job.h"
#include "report/report.h"

/* What goes wrong here is listed in the report's errors.
 * Returns: (transfer full) (nullable): the history with tonight in it, still to be committed. */
PfHistory *pf_judge(const PfJob *job, PfReport *report);
