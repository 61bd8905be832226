/* The tinted parts of a page: the verdict, notes, tagged lists and tiles of facts. */
#pragma once

#include "output/pdf/galley.h"
#include "report/document.h"

void pf_flow_verdict(PfGalley *galley, const PfBlock *verdict);
void pf_flow_note(PfGalley *galley, const PfBlock *note);
void pf_flow_list(PfGalley *galley, const PfBlock *list);
void pf_flow_facts(PfGalley *galley, const PfBlock *facts);
