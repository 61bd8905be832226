/* Averages over replicates. */
#pragma once

#include "stats/estimate.h"

/* Averages a figure of runs within each replicate, and then over the replicates. Start from {0}. */
typedef struct {
    GArray *kept; /* (nullable): each replicate's mean is appended to these doubles */
    PfMoments replicates;
    PfMoments current;
    guint current_replicate;
} PfAverager;

/* The runs of one replicate must follow each other. A @value of NaN is left out. */
void pf_averager_add(PfAverager *self, guint replicate, double value);

/* Returns: the moments of the replicates' means. */
PfMoments pf_averager_finish(PfAverager *self);
