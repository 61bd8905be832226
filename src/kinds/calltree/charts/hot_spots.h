/* Where tonight's time goes: the flame graph, and the flat lists of regions and GPU kernels. */
#pragma once

#include "kinds/calltree/charts/view.h"
#include "report/bars.h"

PfBars *pf_calltree_region_bars(const PfCallView *view, size_t rows);

void pf_calltree_add_hot_spots(const PfCallView *view, PfBlock *parent);
