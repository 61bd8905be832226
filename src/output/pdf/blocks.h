/* Walks the document and lays each block out. */
#pragma once

#include "output/pdf/galley.h"
#include "report/document.h"

void pf_flow_document(PfGalley *galley, const PfDocument *document);
