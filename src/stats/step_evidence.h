/* Weighs one step against no step. Under both, a run is its level plus correlated noise, or else a
 * spike of any size; the noise and the rate of spikes are fitted afresh for each, so a series that
 * wanders or spikes must show more before it is believed. */
#pragma once

#include "stats/noise.h"

/* No more runs than this are looked at on either side of a step. */
#define PF_STEP_REACH 64

typedef struct {
    const double *values; /* the whole series */
    size_t count;
    PfNoise noise; /* pf_noise_guess of it */
} PfRunSeries;

/* Moves @position, the first run of a new level, to the likeliest place nearby. The runs from
 * @start to before @end have no other step.
 * Returns: the natural logarithm of the odds that the data give the step. */
double pf_step_evidence(const PfRunSeries *series, size_t start, size_t end, size_t *position);
