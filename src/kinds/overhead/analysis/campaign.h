/* All that is known about one source: its runs in groups, and the figures of each group. */
#pragma once

#include "kinds/overhead/analysis/estimate.h"
#include "kinds/overhead/model.h"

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
    GPtrArray *recordings; /* PfRecording, in order of replicate */
    GArray *entries;       /* PfSummaryEntry: each name once, averaged */
} PfGroupSummary;

typedef struct PfGroup PfGroup;

/* A group's duration against that of another group. */
typedef struct {
    const PfGroup *reference; /* (nullable); its runs may all have failed */
    PfEstimate ratio;
} PfRatioToReference;

/* The runs of one benchmark in one co-run set under one collector. */
struct PfGroup {
    const char *benchmark, *set, *collector;
    const char *context;  /* SET/COLLECTOR */
    const char *partners; /* (nullable): the set without the benchmark, joined by ":" */
    GPtrArray *runs;      /* PfMantisRun, those that did not fail, in order of replicate */
    size_t failed_runs;
    guint replicate_count; /* with or without a duration */

    GArray *durations; /* double, one for each replicate that has one */
    PfMoments duration;
    PfRatioToReference overhead; /* against no monitoring */
    PfRatioToReference slowdown; /* against running alone */
    /* Its slowdown speaks for its benchmark in its set: it is the unmonitored group, or if that has
     * no slowdown, the first that has one. */
    gboolean leads_co_run;

    GPtrArray *series;    /* PfGroupSeries */
    GPtrArray *summaries; /* PfGroupSummary */
};

typedef struct {
    PfArena *arena;
    GPtrArray *runs;    /* PfMantisRun, in the order of the files */
    GPtrArray *groups;  /* PfGroup, in order of first appearance */
    GHashTable *by_key; /* private */
} PfCampaign;

/* @arena owns the result. */
PfCampaign *pf_campaign_new(PfArena *arena);

/* Puts the runs into groups, and works out their figures. */
void pf_campaign_analyse(PfCampaign *self);

/* Returns: (nullable): that group. */
const PfGroup *pf_campaign_find(const PfCampaign *self, const char *benchmark, const char *set,
                                const char *collector);

gboolean pf_group_is_solo(const PfGroup *self);
gboolean pf_group_is_unmonitored(const PfGroup *self);

/* Returns: whether the collector is perf, whose samples are counts since the previous one. */
gboolean pf_group_counts_events(const PfGroup *self);

/* Returns: (transfer full): doubles: the ratio of each replicate of @self to the one in the same
 * place in the reference, for as long as both have one. */
GArray *pf_group_replicate_ratios(const PfGroup *self, const PfRatioToReference *comparison);
