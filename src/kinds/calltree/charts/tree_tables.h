/* Tonight's tree as tables, and the times of single calls. */
#pragma once

#include "kinds/calltree/charts/view.h"

void pf_calltree_add_tree_tables(const PfCallView *view, PfBlock *parent);
