/* The course of a run, from its time series. */
#pragma once

#include "kinds/calltree/charts/view.h"

/* Returns: (transfer container): the PfCharts of the time of one iteration and of readings such as
 * memory, as far as tonight's runs have them. The view needs no tree. */
GPtrArray *pf_calltree_iteration_charts(const PfCallView *view);

/* Adds a heading and those charts, if there are any. */
void pf_calltree_add_iterations(const PfCallView *view, PfBlock *parent);
