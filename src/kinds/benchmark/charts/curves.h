/* Small plots: a benchmark's repeats in their order, and a family's figures by size. */
#pragma once

#include "kinds/benchmark/charts/view.h"

/* Each appends a grid to @parent, if there is anything to draw. The first also makes its plots the
 * evidence for their benchmarks. */
void pf_benchmark_add_repeats(const PfBenchmarkView *view, PfBlock *parent);
void pf_benchmark_add_families(const PfBenchmarkView *view, PfBlock *parent);
