/* The rows that a call-tree source adds to measurements.csv. */
#pragma once

#include "kinds/calltree/analysis/analysis.h"

void pf_calltree_measure(PfSource *source, const PfCallAnalysis *analysis);
