/* A comparison's checks as one table, for a terminal or a merge request. */
#pragma once

#include "report/report.h"

/* Returns: every check that moved, worst first, and of the others up to @most_calm. The report's
 * arena owns it. */
PfTable *pf_comparison_table(const PfReport *report, size_t most_calm);

/* Returns: the runs a side that would settle the unproven changes; 0 if none is known to. */
size_t pf_runs_to_settle(const PfReport *report);
