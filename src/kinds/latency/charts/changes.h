/* What the checks of a path found: each series against its reference, and the stages behind it. */
#pragma once

#include "kinds/latency/charts/view.h"

/* Returns: whether any series of @side has been compared. */
gboolean pf_has_changes(const PfSourcePath *side);

void pf_add_changes(const PfLatencyView *view, PfBlock *parent, const PfSourcePath *side);
