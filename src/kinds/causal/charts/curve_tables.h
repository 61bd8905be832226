/* The figures of the curves, and of their levels. */
#pragma once

#include "kinds/causal/charts/view.h"

/* The source must have a curve. */
void pf_causal_add_curve_tables(const PfCausalView *view, PfBlock *parent);
