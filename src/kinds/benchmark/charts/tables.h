/* The benchmarks in figures. Each function appends to @parent only if it has a row to show. */
#pragma once

#include "kinds/benchmark/charts/view.h"

/* Those that failed or were skipped, with the reasons. */
void pf_benchmark_add_lapses(const PfBenchmarkView *view, PfBlock *parent);

/* The main metric, allocations and the verdict; then the metrics that those columns leave out. */
void pf_benchmark_add_tables(const PfBenchmarkView *view, PfBlock *parent);
