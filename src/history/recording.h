/* Puts tonight into the history. */
#pragma once

#include "history/window.h"

/* Replaces what the source of @window gave in this run, and retires the PfRecords of @renamed. */
void pf_record_tonight(const PfWindow *window, const GPtrArray *renamed);
