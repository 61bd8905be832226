#pragma once

#include "kinds/overhead/analysis/campaign.h"
#include "report/source.h"

/* Adds all @figures to the measurements of @source. */
void pf_overhead_measure(PfSource *source, const PfCampaignFigures *figures);
