#pragma once

#include "kinds/overhead/analysis/campaign.h"
#include "report/source.h"

/* Adds every figure of the analysed @campaign to the measurements of @source. */
void pf_overhead_measure(PfSource *source, const PfCampaign *campaign);
