/* What changed since the baseline: the time per visit, which is judged, and the slopes. */
#pragma once

#include "kinds/causal/charts/view.h"

/* Adds nothing unless a period was judged. */
void pf_causal_add_periods(const PfCausalView *view, PfBlock *parent);

/* Adds nothing unless the source and its baseline share a curve. */
void pf_causal_add_slope_changes(const PfCausalView *view, PfBlock *parent);
