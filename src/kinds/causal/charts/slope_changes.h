/* How the curves of a source differ from those of its baseline. */
#pragma once

#include "kinds/causal/charts/view.h"

/* Returns: (nullable): the same curve in the source's baseline. */
const PfCurve *pf_causal_baseline_curve(const PfCausalView *view, const PfCurve *curve);

/* Adds nothing unless the source and its baseline share a curve. */
void pf_causal_add_slope_changes(const PfCausalView *view, PfBlock *parent);
