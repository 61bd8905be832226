/* A history that is not kept from night to night never judges, and must not pass for a young one.
 */
#pragma once

#include "history/history.h"
#include "pipeline/job.h"
#include "report/report.h"

/* Says so in @report if @history has lost runs of @job, or if nothing shows that it keeps them. */
void pf_check_history_lasts(const PfJob *job, PfHistory *history, const PfReport *report);
