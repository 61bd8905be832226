/* Pools a path's samples: block by block, run by run, and all together. */
#pragma once

#include "kinds/latency/analysis/samples.h"

/* Sets @path's distribution, its frame rate, and its watched series with their replicates. */
void pf_pool_samples(PfLatencyPath *path, const PfSamples *samples,
                     const PfLatencyProfile *profile);
