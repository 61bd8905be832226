/* A request that gets no response may have no record. It still leaves traces in the others: its
 * client was away while it lasted, and then had to connect again. */
#pragma once

#include "kinds/latency/analysis/samples.h"

/* Adds a series that hints at loss to @path for each of these traces, and notes if they cannot
 * tell. */
void pf_watch_for_unanswered(PfLatencyPath *path, const PfSamples *samples, double resolution_ns);
