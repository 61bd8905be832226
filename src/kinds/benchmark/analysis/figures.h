/* From a series' repeats to its figures and its replicates. */
#pragma once

#include "kinds/benchmark/model.h"

/* The files that are @newest to @oldest nights old. */
typedef struct {
    const PfBenchmarkSuite *suite;
    guint newest, oldest;
} PfBenchmarkSide;

/* Returns: the figures of no repeats. */
PfBenchmarkFigures pf_benchmark_no_figures(void);

/* Appends the side's PfReplicates to the empty @replicates: one for each process, or the repeats
 * themselves if there is only one process. Their median is the figure. */
PfBenchmarkFigures pf_benchmark_figures(const PfBenchmarkSide *side,
                                        const PfBenchmarkSeries *series, GArray *replicates);
