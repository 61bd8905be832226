/* A finding on paper, and the lines to copy that its ticket ends with. */
#pragma once

#include "output/pdf/flow.h"
#include "report/document.h"

void pf_flow_finding(PfFlow *flow, const PfBlock *finding);
void pf_flow_code(PfFlow *flow, const PfBlock *code);
