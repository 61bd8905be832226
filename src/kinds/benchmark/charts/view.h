/* One source's benchmarks, in the order in which they deserve room. */
#pragma once

#include "kinds/benchmark/analysis/analysis.h"
#include "report/check.h"
#include "report/kind.h"

typedef struct {
    const PfPresentation *presentation;
    PfArena *arena;
    const PfSource *source;
    const PfBenchmarkAnalysis *analysis;
    size_t top; /* its share of the section's room */
    PfColour colour;

    /* PfBenchmark, all that were measured: those in findings, worst first, and then the rest as the
     * files have them, or the slowest first if there is no room for all. */
    GPtrArray *ranked;
    guint told;         /* how many of the first are in findings */
    GPtrArray *changes; /* PfCheck: each judged benchmark's worst; findings, then worse to better */

    /* What the card shows in full, and the section does not repeat */
    gboolean card_has_forest;
    const PfMetricSummary *summary_on_card; /* (nullable) */
} PfBenchmarkView;

PfBenchmarkView *pf_benchmark_view_new(const PfPresentation *presentation, const PfSource *source);

/* Returns: (nullable): the series with the benchmark's worst check; its main one among equals. */
const PfBenchmarkSeries *pf_benchmark_worst_series(const PfBenchmark *benchmark);

/* Returns: (nullable): the baseline's counterpart of @series, if it has figures in the same unit.
 */
const PfBenchmarkSeries *pf_benchmark_view_before(const PfBenchmarkView *self,
                                                  const PfBenchmark *benchmark,
                                                  const PfBenchmarkSeries *series);

/* Returns: (nullable): the summary of the main metric that most benchmarks have. */
const PfMetricSummary *pf_benchmark_view_summary(const PfBenchmarkView *self);

/* Returns: @metric as the title of an axis or a column. */
const char *pf_benchmark_title(PfArena *arena, const char *metric);

/* Returns: the highest of tonight's repeats that is worth room on a linear axis. */
double pf_benchmark_highest_drawn(const PfBenchmarkSeries *series);
