/* Latency tails: how long messages take through a pipeline, and who causes the slowest. */
#pragma once

#include "report/kind.h"

extern const PfKind pf_kind_latency;
