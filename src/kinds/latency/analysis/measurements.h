/* The measurements of a source whose profile is built. */
#pragma once

#include "kinds/latency/analysis/profile.h"

void pf_latency_measure(PfSource *source);
