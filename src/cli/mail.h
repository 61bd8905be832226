/* What a run prints. Under cron this is the mail, so it holds only what needs attention. */
#pragma once

#include "report/report.h"

/* Prints, on standard error, what failed and what kept a judgement from being made; and unless
 * @is_quiet, the warnings. */
void pf_print_troubles(const GPtrArray *sources, gboolean is_quiet);
void pf_print_job_troubles(const PfReport *report);

/* Tells a new or resolved finding in full, and an ongoing one in a line. */
void pf_print_findings(const PfReport *report);
