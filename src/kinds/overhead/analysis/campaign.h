/* All that is known about one source: its runs in groups, and the figures of each group. */
#pragma once

#include "base/names.h"
#include "kinds/overhead/model.h"
#include "report/watched.h"
#include "stats/estimate.h"

/* A series column in the runs of one group. The figures need a valid sample; else they are NaN. */
typedef struct {
    const char *column;
    const char *context; /* SET/COLLECTOR/COLUMN */
    const char *unit;
    GPtrArray *recordings; /* PfRecording, those with a valid sample, in order of replicate */
    size_t samples, missing_samples;
    double min, max;
    PfMoments mean, total, energy;
    GArray *means, *totals, *energies; /* double, one for each replicate */
} PfGroupSeries;

/* A summary column in the runs of one group. */
typedef struct {
    const char *column;
    const char *topic;
    guint rank;
    GPtrArray *recordings; /* PfRecording, in order of replicate */
    GArray *entries;       /* PfSummaryEntry: each name once, averaged */
} PfGroupSummary;

typedef struct PfGroup PfGroup;

/* A group's duration against that of another group. */
typedef struct {
    const PfGroup *reference; /* (nullable); its runs may all have failed */
    PfEstimate ratio;
    GArray *replicates; /* (nullable): double, a ratio for each duration of the group */
} PfRatioToReference;

/* The runs of one benchmark in one co-run set under one collector. */
struct PfGroup {
    const char *benchmark, *set;
    const PfCollector *collector;
    gboolean is_unmonitored; /* its collector only times the runs */
    gboolean is_pair;        /* it has one partner */
    const char *context;     /* SET/COLLECTOR */
    const char *partners;    /* (nullable): the set without the benchmark, joined by ":" */
    GPtrArray *runs;         /* PfTimedRun, those that did not fail, in order of replicate */
    size_t failed_runs;
    guint replicate_count; /* with or without a duration */

    GArray *durations; /* double, one for each replicate that has one */
    PfMoments duration;
    double median_s;
    gboolean has_warm_up;
    const PfWatched *watched;    /* (nullable): its duration */
    double energy_j;             /* of all its series of power together; NaN without one */
    PfRatioToReference overhead; /* against no monitoring */
    PfRatioToReference slowdown; /* against running alone */
    /* Its slowdown speaks for its benchmark in its set: it is the unmonitored group, or if that has
     * no slowdown, the first that has one. */
    gboolean leads_co_run;

    GPtrArray *series;    /* PfGroupSeries */
    GPtrArray *summaries; /* PfGroupSummary */
};

struct PfCampaignFigures {
    GPtrArray *groups;            /* PfGroup, in order of first appearance */
    GHashTable *by_key;           /* private */
    GPtrArray *costs;             /* PfCost, costliest first */
    GPtrArray *co_runs;           /* PfGroup, those that lead a co-run, most slowed first */
    GArray *victims, *aggressors; /* PfParty, worst first */
    size_t failed_runs;
    size_t lost_runs; /* that the others imply, but that were not reported */
    PfNames *losing_collectors;
};

/* Puts the runs into groups, and works out the figures, which @arena owns. */
void pf_campaign_analyse(PfCampaign *campaign, PfArena *arena);

/* Returns: (nullable): that group. */
const PfGroup *pf_campaign_find(const PfCampaignFigures *self, const char *benchmark,
                                const char *set, const char *collector);

gboolean pf_group_is_solo(const PfGroup *self);
