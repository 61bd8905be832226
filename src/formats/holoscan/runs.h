/* Which logs were written together. The benchmark runners name them
 * logger_SCHEDULER_RUN_INSTANCE.log and flow_RUN_INSTANCE.jsonl. */
#pragma once

#include "report/source.h"

/* Sets @numbers, for each of the PfFiles, to the number of its run, from 0 in order of
 * first appearance. Files of one folder that differ only in the instance share a run; any other
 * file is a run of its own. */
void pf_number_runs(const GPtrArray *files, guint *numbers);

/* Warns if the files' names show several schedulers and the source has no `split-by`. */
void pf_warn_of_mixed_schedulers(PfSource *source);
