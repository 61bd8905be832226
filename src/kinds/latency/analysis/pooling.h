/* Pools a path's samples: block by block, run by run, and all together. */
#pragma once

#include "kinds/latency/analysis/samples.h"

/* Sets @path's distribution, figures and rates, gives it a series with a replicate a run for each,
 * and tells each of the @samples' runs where its tail begins. */
void pf_pool_samples(PfLatencyPath *path, PfSamples *samples, const PfLatencyProfile *profile);
