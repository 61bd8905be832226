/* An [accept] by `finding` that outlives its regression must not cover the next one. A history
 * counts the runs since a finding was gone; in a job without one, the receipt does. */
#pragma once

#include "pipeline/job.h"
#include "report/report.h"

/* Returns: a PfOpenFinding, with only an id, for each that is spent. The job's arena owns them. */
GPtrArray *pf_list_spent_findings(const PfJob *job);

/* Returns: (transfer full): the lines for the receipt of @report. */
GStrv pf_count_idle_runs(const PfJob *job, const PfReport *report);

/* Where there is no receipt to count in, adds a notice of each acceptance that is idle tonight. */
void pf_tell_of_idle_acceptances(const PfJob *job, const PfReport *report);
