/* Less work is no improvement: tonight's counts of work, by the history. */
#pragma once

#include "history/window.h"

/* Appends one for each count of @window that fell short to @checks, which holds those of its other
 * series, and marks tonight's run if it left work undone. */
void pf_judge_counts(const PfWindow *window, GPtrArray *checks);
