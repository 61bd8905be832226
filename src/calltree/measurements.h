/* The rows that a call-tree source adds to measurements.csv. */
#pragma once

#include "calltree/analysis.h"

void pf_calltree_measure(PfSource *source, const PfCallAnalysis *analysis);
