/* A job with a baseline or a limit but no history would pass on the same files every night, if its
 * benchmark stopped running. */
#pragma once

#include "pipeline/job.h"
#include "report/report.h"

/* Returns: whether @job is such a one, and has an output folder to remember its inputs in. */
gboolean pf_needs_freshness_check(const PfJob *job);

/* Returns: (transfer full): a digest of the figures of each of @sources, for the job's receipt. */
char *pf_digest_inputs(const GPtrArray *sources);

/* Adds a notice to @report for each judged source that is as the run of an earlier date found it.
 */
void pf_tell_of_stale_inputs(const PfJob *job, const PfReport *report);
