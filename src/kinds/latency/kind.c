#include "kinds/latency/kind.h"

#include "kinds/latency/analysis/measurements.h"
#include "kinds/latency/charts/section.h"

const PfKind pf_kind_latency = {
    .title = "Latency tails",
    .analyse = pf_latency_measure,
    .section = &pf_latency_section,
};
