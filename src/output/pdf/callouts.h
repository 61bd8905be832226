/* The tinted parts of a page: the verdict, notes, tagged lists and tiles of facts. */
#pragma once

#include "output/pdf/flow.h"
#include "report/document.h"

void pf_flow_verdict(PfFlow *flow, const PfBlock *verdict);
void pf_flow_note(PfFlow *flow, const PfBlock *note);
void pf_flow_list(PfFlow *flow, const PfBlock *list);
void pf_flow_facts(PfFlow *flow, const PfBlock *facts);
