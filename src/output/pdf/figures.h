/* Charts and cards, alone or in grids: one line box for each row of them. */
#pragma once

#include "output/pdf/flow.h"
#include "report/document.h"

/* @block is a chart or a card. */
void pf_flow_figure(PfFlow *flow, const PfBlock *block);
void pf_flow_grid(PfFlow *flow, const PfBlock *grid);
