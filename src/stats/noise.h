/* The noise of a series of runs: Gaussian, each run correlated with the one before it. Values are
 * on a scale where 0.01 is about one percent, such as their logarithms. */
#pragma once

#include <stddef.h>

/* A series that never varies is taken to have this much noise. */
#define PF_LEAST_DEVIATION 0.001
/* Anything slower than this is a change of level, not noise. */
#define PF_MOST_CORRELATION 0.8
/* A run this many deviations from its level is a spike. */
#define PF_SPIKE_DEVIATIONS 3

typedef struct {
    double deviation;   /* of a run from its level */
    double correlation; /* between neighbouring runs */
} PfNoise;

/* Estimates it from differences between runs, so that a few steps and spikes do not disturb it.
 * Needs two values. */
PfNoise pf_noise_guess(const double *values, size_t count);

/* Returns: how many independent runs @count consecutive ones are worth. */
double pf_noise_effective_count(const PfNoise *self, double count);

/* Returns: the median of @values, which stay as they are; of an even sample if they are many. */
double pf_typical_value(const double *values, size_t count);
