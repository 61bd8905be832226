/* Experiments from another phase of the program. One of them can outweigh all the others. */
#pragma once

#include "kinds/causal/model.h"

/* Medians over the experiments that saw a visit; NaN if those are too few to tell. */
typedef struct {
    double cost_ns, visits, period_ns;
} PfUsualExperiment;

PfUsualExperiment pf_usual_experiment(const PfObservation *observations, size_t count);

/* A stray has a period far from the usual one, and also far more visits, or far more time, than is
 * usual. A speedup near 100% may shorten the period as much, but does not add visits. */
gboolean pf_is_fast_stray(const PfObservation *observation, const PfUsualExperiment *usual);
gboolean pf_is_slow_stray(const PfObservation *observation, const PfUsualExperiment *usual);
