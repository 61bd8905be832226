/* The curves themselves: a chart for each subject. */
#pragma once

#include "kinds/causal/charts/view.h"

/* Adds the filter, minimum and sort controls that act on the charts and their tables. */
void pf_causal_add_curve_controls(PfBlock *section);

/* The source must have a curve. */
void pf_causal_add_curve_charts(const PfCausalView *view, PfBlock *parent);
