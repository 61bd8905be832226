/* Tonight's tree as a flame graph, coloured by region or by change. */
#pragma once

#include "kinds/calltree/charts/view.h"

void pf_calltree_add_flame(const PfCallView *view, PfBlock *parent);
void pf_calltree_add_change_flame(const PfCallView *view, PfBlock *parent);
