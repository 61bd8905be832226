/* Latency tails: how long messages or requests take, and who causes the slowest. */
#pragma once

#include "report/kind.h"

extern const PfKind pf_kind_latency;
