/* Which runs and columns of a source count. */
#pragma once

#include "report/source.h"

/* Drops the PfTimedRuns and columns that the keys benchmark, co-run-set and metric leave out, and
 * warns of each value that matches nothing. */
void pf_overhead_select_runs(PfSource *source, GPtrArray *runs);
