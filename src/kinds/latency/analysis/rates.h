/* What a path's samples tell beside their latency: how many come each second, and how many fail. */
#pragma once

#include "kinds/latency/analysis/samples.h"

#define PF_FRAME_RATE "frame_rate"
#define PF_ERROR_RATE "error_rate"

/* Sets @path's runs, failures and rates, and adds a series for each rate that the @log can tell. */
void pf_count_rates(PfLatencyPath *path, const PfSamples *samples, const PfLatencyLog *log);
