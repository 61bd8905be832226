/* What keeps the history from judging a source rightly. */
#pragma once

#include "history/window.h"

/* Says so on the source of @window, whose trends gave the @checks. */
void pf_tell_obstacles(const PfWindow *window, const GPtrArray *checks);
