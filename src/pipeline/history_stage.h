/* A job's use of its history. */
#pragma once

#include "history/history.h"
#include "pipeline/job.h"
#include "report/report.h"

/* Records tonight, and appends its checks against the history to @report.
 * Returns: (transfer full) (nullable): the history, to be committed; or NULL with @error set. */
PfHistory *pf_judge_history(const PfJob *job, PfReport *report, GError **error);
