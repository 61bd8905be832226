/* How evenly tonight's ranks share the work. */
#pragma once

#include "kinds/calltree/charts/view.h"

/* Appends a sentence on the most uneven region, if one is worth telling. */
void pf_calltree_tell_imbalance(const PfCallView *view, PfText *text);

/* Adds a heading and the charts, if the run has anything to say about ranks. */
void pf_calltree_add_ranks(const PfCallView *view, PfBlock *parent);
