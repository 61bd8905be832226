/* Which files and which runs of a source count. */
#pragma once

#include "kinds/overhead/analysis/campaign.h"
#include "report/source.h"

/* Keeps one file of each table, and no checkpoint of a table that was finished. */
void pf_overhead_select_files(PfSource *source);

/* Drops the runs and columns that the keys benchmark, co-run-set and metric leave out, and warns
 * of each value that matches nothing. */
void pf_overhead_select_runs(PfSource *source, GPtrArray *runs);
