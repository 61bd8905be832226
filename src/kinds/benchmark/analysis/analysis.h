/* What is known of a suite as a whole. */
#pragma once

#include "kinds/benchmark/model.h"

/* The benchmarks of tonight that have one metric in one unit. */
typedef struct {
    const char *metric, *unit;
    guint count;           /* of the figures above 0 */
    double geometric_mean; /* of those */
    gboolean leads;        /* it is the main metric of some benchmark */

    /* Once the series have their checks */
    guint changes;      /* how many have a change in percent */
    double mean_change; /* the geometric mean of those, in percent; NaN without any */
} PfMetricSummary;

typedef struct PfBenchmarkAnalysis {
    GPtrArray *kept;      /* PfBenchmark: those that the job keeps, of any night */
    GPtrArray *measured;  /* PfBenchmark: those of them with figures tonight */
    GPtrArray *lapsed;    /* PfBenchmark: those that failed or were skipped tonight */
    GPtrArray *summaries; /* PfMetricSummary, in order of first appearance */
    GPtrArray *families;  /* PfBenchmarkFamily */
    guint failed;

    /* Medians over the main series */
    double usual_repeats, usual_processes;
    double usual_spread; /* of pf_benchmark_spread */
} PfBenchmarkAnalysis;

gboolean pf_benchmark_analyse(PfSource *source, GError **error);

/* Returns: the standard deviation in percent of the mean; NaN if it is unknown. */
double pf_benchmark_spread(const PfBenchmarkFigures *figures);
