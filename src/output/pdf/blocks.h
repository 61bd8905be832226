/* Walks the document and lays each block out. */
#pragma once

#include "output/pdf/flow.h"
#include "report/document.h"

void pf_flow_document(PfFlow *flow, const PfDocument *document);
