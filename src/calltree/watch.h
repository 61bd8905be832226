/* What is judged of a call-tree source: its total, and the call paths that matter to that. */
#pragma once

#include "calltree/analysis.h"

void pf_calltree_watch(PfSource *source, const PfCallAnalysis *analysis);
