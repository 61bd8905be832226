/* A sampler that keeps the requests above some latency leaves an edge there. */
#pragma once

#include "kinds/latency/analysis/statistic.h"

/* Returns: whether the latencies become suddenly more frequent at a round number of milliseconds.
 * So do those of a service that sleeps for a set time. */
gboolean pf_has_sampling_threshold(const PfDistribution *latencies);
