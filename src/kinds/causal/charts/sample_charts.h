/* Where the samples fell, and whether the hot places are the ones that matter. */
#pragma once

#include "kinds/causal/charts/view.h"

void pf_causal_add_samples_charts(const PfCausalView *view, PfBlock *parent);
