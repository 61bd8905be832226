/* Less work is no improvement: what tonight lacks, by the history. */
#pragma once

#include "history/breakdowns.h"

/* Appends to @checks one for each series of @window that is gone or has no value, and marks
 * tonight's run if it stopped early. Appends to @renamed the PfRecords whose work has only moved.
 */
void pf_judge_missing(const PfWindow *window, PfBreakdowns *breakdowns, GPtrArray *checks,
                      GPtrArray *renamed);
