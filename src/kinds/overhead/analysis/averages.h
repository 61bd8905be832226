/* Figures over many groups: what a collector costs, and who suffers and harms in pairs. */
#pragma once

#include "kinds/overhead/analysis/campaign.h"

/* What one collector costs, over all benchmarks. */
typedef struct {
    const PfCollector *collector;
    GPtrArray *groups; /* PfGroup, costliest first: its solo ones; if no collector has any, all */
    PfEstimate ratio;  /* their geometric mean */
} PfCost;

/* A benchmark as a victim or as an aggressor. */
typedef struct {
    const char *name;
    size_t pairs;
    double slowdown; /* the geometric mean over those */
} PfParty;

/* Fills in the costs, co-runs, victims and aggressors of @figures, whose groups are compared. */
void pf_campaign_average(PfCampaignFigures *figures, PfArena *arena);
