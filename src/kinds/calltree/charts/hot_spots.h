/* Where the newest run's time goes: the flat top list, the tree table and single calls. */
#pragma once

#include "kinds/calltree/charts/view.h"
#include "report/bars.h"

/* Appends a sentence on the region with the largest exclusive value. */
void pf_calltree_tell_hot_spot(const PfCallView *view, PfText *text);

PfBars *pf_calltree_region_bars(const PfCallView *view, size_t rows);

void pf_calltree_add_hot_spots(const PfCallView *view, PfBlock *parent);
