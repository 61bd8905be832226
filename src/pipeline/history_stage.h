/* A job's use of its history. */
#pragma once

#include "history/history.h"
#include "pipeline/job.h"
#include "report/report.h"

/* Call it before the PfSources of @sources are read: it sets their files of other nights aside.
 * Returns: (transfer container): what pf_keep_inputs is to remember of them. */
GPtrArray *pf_sort_out_inputs(const PfJob *job, const GPtrArray *sources);

/* @history is (nullable). */
void pf_keep_inputs(PfHistory *history, const GPtrArray *inputs);

/* Records tonight, and appends its checks against the history to @report.
 * Returns: (transfer full) (nullable): the history, to be committed; or NULL with @error set. */
PfHistory *pf_judge_history(const PfJob *job, PfReport *report, GError **error);

/* Once @report's acceptances are applied, tells @history which sources are meant to do less. */
void pf_keep_accepted_shortfalls(PfHistory *history, const PfReport *report);
