/* Which of a benchmark's metrics are judged, and with which replicates. */
#pragma once

#include "kinds/benchmark/model.h"

/* Gives each of the benchmark's series its figures of tonight, and watches it. */
void pf_benchmark_watch_tonight(PfSource *source, PfBenchmark *benchmark);

/* See PfKind.watch_nights. */
void pf_benchmark_watch_nights(PfSource *source, guint newest, guint oldest, GPtrArray *list);
