/* What is judged from night to night. The defaults give each cause one series to show in: a slower
 * benchmark in its unmonitored solo duration, a costlier collector in its overheads, and a more
 * aggressive partner in the slowdowns that it causes. */
#pragma once

#include "kinds/overhead/analysis/campaign.h"
#include "report/source.h"

#define PF_DURATION_METRIC "duration_mean"
#define PF_OVERHEAD_METRIC "overhead"
#define PF_SLOWDOWN_METRIC "corun_slowdown"
#define PF_ENERGY_METRIC "energy"

void pf_overhead_watch(PfSource *source, const PfCampaign *campaign);
