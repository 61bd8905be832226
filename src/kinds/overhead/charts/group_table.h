/* Every group of runs in figures. */
#pragma once

#include "kinds/overhead/charts/view.h"

/* Up to this many groups are all drawn and printed. */
#define PF_MOST_PRINTED_GROUPS 30

void pf_overhead_add_group_table(const PfOverheadView *view, PfBlock *parent);
