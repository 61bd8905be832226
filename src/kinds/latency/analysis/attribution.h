/* Shares a path's latency, and the excess of its tail, among its stages. */
#pragma once

#include "kinds/latency/analysis/samples.h"

/* Fills in @path's stages, tail and worst samples. It has samples, and they are pooled. */
void pf_attribute_latency(PfLatencyPath *path, const PfSamples *samples, const PfTraffic *traffic);
