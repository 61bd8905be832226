/* From a window of runs to the checks of tonight. */
#pragma once

#include "history/breakdowns.h"

/* Appends the PfChecks of the source of @window to @checks, and to @renamed the PfRecords that are
 * gone only by name. */
void pf_judge_window(const PfWindow *window, PfBreakdowns *breakdowns, GPtrArray *checks,
                     GPtrArray *renamed);

/* Makes @check, which the window of @breakdowns has judged, tell @change instead. */
void pf_judge_anew(PfCheck *check, const PfChange *change, PfBreakdowns *breakdowns,
                   PfArena *arena);
