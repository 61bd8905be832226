/* How a path's latency went in the course of a run. */
#pragma once

#include "kinds/latency/analysis/samples.h"

/* Fills in @path's timelines: for the files of its worst samples, and then for the first others. */
void pf_trace_timelines(PfLatencyPath *path, const PfSamples *samples);
