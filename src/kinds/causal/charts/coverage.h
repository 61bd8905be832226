/* What the profile did not measure, why, and what to change in the next run. */
#pragma once

#include "kinds/causal/charts/view.h"

/* Returns: why the source has no curve, as a clause. */
const char *pf_causal_missing_curve_reason(const PfCausalView *view);

/* Adds a note with that reason and its mend. */
void pf_causal_add_missing_curve_note(const PfCausalView *view, PfBlock *parent);

/* Adds the map of experiments by level, and the hot subjects that have no curve. */
void pf_causal_add_coverage(const PfCausalView *view, PfBlock *parent);
