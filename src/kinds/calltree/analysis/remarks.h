/* What a reader must know of the runs before trusting their figures. */
#pragma once

#include "kinds/calltree/analysis/analysis.h"

/* Says on @source which runs are left out of its figures, and which may not belong in them. */
void pf_tell_unlike_runs(PfSource *source, const PfCallAnalysis *analysis);

/* Gives @source the conditions of tonight's runs. */
void pf_add_run_conditions(PfSource *source, const PfCallAnalysis *analysis);
