/* Time per iteration, from a run's time series. */
#pragma once

#include "kinds/calltree/charts/view.h"

/* Adds a heading and the chart, if the newest run has a series of times. */
void pf_calltree_add_iterations(const PfCallView *view, PfBlock *parent);
