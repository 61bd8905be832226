/* Charts and cards, alone or in grids: one slab for each row of them. */
#pragma once

#include "output/pdf/galley.h"
#include "report/document.h"

/* @block is a chart or a card. */
void pf_flow_figure(PfGalley *galley, const PfBlock *block);
void pf_flow_grid(PfGalley *galley, const PfBlock *grid);
