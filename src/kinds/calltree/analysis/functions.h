/* The rows that a sampled run adds to measurements.csv: each function's totals, for every event. */
#pragma once

#include "kinds/calltree/analysis/analysis.h"

/* @profile has the main metric. */
void pf_measure_functions(PfSource *source, const PfCallAnalysis *analysis,
                          const PfCallProfile *profile);
