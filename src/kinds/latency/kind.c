#include "kinds/latency/kind.h"

#include "kinds/latency/analysis/measurements.h"
#include "kinds/latency/analysis/watch.h"
#include "kinds/latency/charts/section.h"

static const PfKey keys[] = {
    {"percentiles", PF_KEY_NUMBERS, "90 95 99 99.9", "the percentiles of latency to report",
     .max = 100},
    {NULL},
};

static gboolean condense(PfSource *source, G_GNUC_UNUSED GError **error)
{
    pf_latency_profile_build(source);
    return TRUE;
}

static gboolean analyse(PfSource *source, G_GNUC_UNUSED GError **error)
{
    pf_latency_measure(source);
    pf_latency_watch(source);
    return TRUE;
}

const PfKind pf_kind_latency = {
    .title = "Latency tails",
    .keys = keys,
    .condense = condense,
    .analyse = analyse,
    .section = &pf_latency_section,
};
