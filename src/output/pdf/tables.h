/* Tables as line boxes, one for each row. */
#pragma once

#include "output/pdf/flow.h"
#include "report/table.h"

/* A table with too many columns for the page becomes several that repeat the first column. */
void pf_flow_table(PfFlow *flow, const PfTable *table);
