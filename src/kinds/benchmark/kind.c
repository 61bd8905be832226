#include "kinds/benchmark/kind.h"

#include "kinds/benchmark/analysis/analysis.h"
#include "kinds/benchmark/analysis/measurements.h"
#include "kinds/benchmark/analysis/watch.h"
#include "kinds/benchmark/charts/section.h"

static const PfKey keys[] = {
    {"benchmarks", PF_KEY_REGEX, NULL, "keep only the benchmarks whose name matches"},
    {"higher-is-better", PF_KEY_REGEX, NULL,
     "the metrics or units that are worse when they fall; a benchmark with one metric is also "
     "matched by its name"},
    {"lower-is-better", PF_KEY_REGEX, NULL,
     "the metrics or units that are worse when they rise; a benchmark with one metric is also "
     "matched by its name"},
    {NULL},
};

const PfKind pf_kind_benchmark = {
    .title = "Benchmarks",
    .keys = keys,
    .analyse = pf_benchmark_analyse,
    .watch_nights = pf_benchmark_watch_nights,
    .measure_changes = pf_benchmark_measure_changes,
    .section = &pf_benchmark_section,
};
