/* The "Latency tails" section and its card on page one. */
#pragma once

#include "report/kind.h"

extern const PfSectionParts pf_latency_section;
