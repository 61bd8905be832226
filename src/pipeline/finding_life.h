/* A finding from night to night: it stands until it is fixed, and is then resolved. */
#pragma once

#include "history/history.h"
#include "pipeline/job.h"
#include "report/report.h"

/* On a noisy machine the evidence for a step comes and goes. A series of the PfOpenFindings @open
 * stays a regression, with its start and its good level, until the runs show a fix. */
void pf_hold_open_regressions(const PfJob *job, const PfReport *report, PfHistory *history,
                              const GPtrArray *open);

/* Adds a finding for each of @open that is fixed tonight. Those that are neither fixed nor told
 * tonight, as when their source failed, go to @still_open. So do those whose id @job still accepts,
 * so that it is not given to a later regression. */
void pf_resolve_findings(const PfJob *job, PfReport *report, const GPtrArray *open,
                         GPtrArray *still_open);

/* Appends a PfOpenFinding to @open for each worded finding that fails or is accepted. */
void pf_list_open_findings(const PfReport *report, GPtrArray *open);

/* Puts what needs attention first: new failures, old ones, doubts, and then the good news. */
void pf_order_findings(const PfReport *report);
