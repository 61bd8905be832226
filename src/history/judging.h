/* From a window of runs to the checks of tonight. */
#pragma once

#include "history/window.h"

/* Appends the PfChecks of the source of @window to @checks, and to @renamed the PfRecords that are
 * gone only by name. */
void pf_judge_window(const PfWindow *window, GPtrArray *checks, GPtrArray *renamed);
