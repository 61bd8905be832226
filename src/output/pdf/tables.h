/* Tables as slabs, one for each row. */
#pragma once

#include "output/pdf/galley.h"
#include "report/table.h"

/* A table with too many columns for the page becomes several that repeat the first column. */
void pf_flow_table(PfGalley *galley, const PfTable *table);
