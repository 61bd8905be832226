/* Puts a source's subjects in order: by their curves, and by their samples. */
#pragma once

#include "kinds/causal/analysis/analysis.h"

/* Returns: where @subject stands in the order @sort, smallest first; NaN is last. */
double pf_subject_rank_key(const PfSubject *subject, PfCausalSort sort);

/* Sorts the subjects that have a curve, and lists their curves in that order. */
void pf_causal_rank_subjects(PfCausalAnalysis *analysis, PfCausalSort sort);

/* Lists the hottest locations, and gives each subject its share of the samples. */
void pf_causal_rank_samples(PfCausalAnalysis *analysis);
