/* Latency tails: how long messages take through a pipeline, and who causes the slowest. */
#pragma once

#include "report/kind.h"

extern const PfKind pf_kind_latency;

extern const PfFormat pf_format_holoscan; /* its model is a PfLatencyProfile */
extern const PfFormat pf_format_gpu;      /* its model is a PfGpuUse */
