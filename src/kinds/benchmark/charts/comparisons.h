/* The charts with a row for each benchmark. */
#pragma once

#include "kinds/benchmark/charts/view.h"
#include "report/bars.h"

/* Returns: (nullable): the first @rows changes, and their geometric mean; NULL without any. */
PfBars *pf_benchmark_forest(const PfBenchmarkView *view, size_t rows);

/* Returns: (nullable): the figures of the first @rows benchmarks that lead with the metric of
 * @summary, each with its replicates. */
PfBars *pf_benchmark_dots(const PfBenchmarkView *view, const PfMetricSummary *summary, size_t rows);
