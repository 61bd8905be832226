/* What is judged from night to night: by default every duration, and no ratio of two. A ratio falls
 * when its reference gets slower, so judging it would let a slower run turn a failure into a pass.
 * Each duration's parts tell whether the benchmark, its partners or its collector is to blame. */
#pragma once

#include "kinds/overhead/analysis/campaign.h"
#include "report/source.h"

#define PF_DURATION_METRIC "duration_mean"
#define PF_OVERHEAD_METRIC "overhead"
#define PF_SLOWDOWN_METRIC "corun_slowdown"
#define PF_ENERGY_METRIC "energy"

void pf_overhead_watch(PfSource *source, const PfCampaignFigures *figures);
