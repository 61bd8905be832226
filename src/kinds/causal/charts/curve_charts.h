/* The curves themselves: a chart for each subject, and their figures as tables. */
#pragma once

#include "kinds/causal/charts/view.h"

/* Adds the filter, minimum and sort controls that act on these charts and tables. */
void pf_causal_add_curve_controls(PfBlock *section);

/* The source must have a curve. */
void pf_causal_add_curves(const PfCausalView *view, PfBlock *parent);
