/* The "Latency tails" section and its card on page one. */
#pragma once

#include "report/kind.h"

void pf_latency_present(const PfPresentation *presentation);
