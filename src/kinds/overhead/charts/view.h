/* One source of timed runs as the parts of its section see it. */
#pragma once

#include "kinds/overhead/analysis/averages.h"
#include "report/check.h"
#include "report/kind.h"

/* The facets that the page's controls act on. */
#define PF_FACET_BENCHMARK "benchmark"
#define PF_FACET_SET "set"
#define PF_FACET_AXIS "axis"

typedef struct PfOverheadView {
    PfDocument *document;
    PfArena *arena;
    size_t top;
    unsigned level; /* of its headings */
    size_t shares;  /* it may fill one of this many shares of the report */
    const PfSource *source;
    const PfCampaignFigures *figures;
    const char *reference;                 /* the collector that only times a run */
    gboolean is_judged;                    /* some duration has a check */
    const struct PfOverheadView *baseline; /* (nullable) */

    PfNames *benchmarks, *collectors, *sets; /* in order of first appearance; solo is set 0 */
    GPtrArray *by_benchmark; /* for each benchmark, a GPtrArray of its PfGroups, solo ones first */
    GPtrArray *by_set;       /* for each set, a GPtrArray of its PfGroups */
    size_t runs, most_replicates;
} PfOverheadView;

/* The presentation's arena owns the result. */
PfOverheadView *pf_overhead_view_new(const PfPresentation *presentation, const PfSource *source);

/* Returns: whether there is any overhead or slowdown to tell of. */
gboolean pf_overhead_view_has_ratios(const PfOverheadView *self);

PfColour pf_overhead_colour(const PfOverheadView *self, const char *benchmark);

/* Returns: (nullable): the same group in the baseline. */
const PfGroup *pf_baseline_group(const PfOverheadView *self, const PfGroup *group);

/* Returns: (nullable): the timed one of a benchmark's @groups that shows it least disturbed. */
const PfGroup *pf_plainest_group(const GPtrArray *groups);

/* Returns: "a", or for a co-run "a beside b". */
const char *pf_group_label(const PfOverheadView *self, const PfGroup *group);

/* Returns: (nullable): the judgement of the group's duration, unless it had no reference. */
const PfCheck *pf_group_check(const PfGroup *group);

/* Returns: whether that is in a finding. */
gboolean pf_group_is_told(const PfGroup *group);

/* Returns: (transfer container): the plainest group of each timed benchmark: those in a finding
 * first, then the longest. */
GPtrArray *pf_telling_benchmarks(const PfOverheadView *self);

/* Adds a heading, and makes it the evidence for the series of the NULL-terminated @metrics. */
void pf_overhead_add_heading(const PfOverheadView *self, PfBlock *parent, const char *title,
                             const char *const *metrics);

/* Returns: "+12.3%, regression", as the group's check has it; "" without one. */
const char *pf_group_verdict(const PfOverheadView *self, const PfGroup *group);
