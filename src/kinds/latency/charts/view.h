/* The drawn sources of one sort of traffic as the section sees them: path by path, side by side. */
#pragma once

#include "kinds/latency/analysis/profile.h"
#include "report/check.h"
#include "report/kind.h"

/* The percentile by which paths are ranked, and which sentences quote. */
#define PF_HEADLINE_PERCENTILE 99

/* More curves than this cannot be told apart in one chart. */
#define PF_MOST_OVERLAID 8

/* One path in one source. */
typedef struct {
    const PfSource *source;
    const PfLatencyProfile *profile;
    const PfLatencyPath *path;
    const PfCheck *concern; /* (nullable): the worst of its checks that belong in a finding */
    gboolean is_overlay;    /* its source is only here as another's baseline */
    const char *name;       /* of the path, shortened */
    PfColour colour;        /* of the source */
} PfSourcePath;

/* One path in all the sources that have it. */
typedef struct {
    const char *subject, *name;
    GPtrArray *sides;       /* PfSourcePath, in the order of the sources */
    const PfCheck *concern; /* (nullable): the worst among the sides */
    double headline_ms;     /* the highest among the sides; NaN without samples */
    gboolean is_lead;       /* of some source */
    const char *anchor;     /* (nullable) */
} PfPathGroup;

typedef struct {
    const PfPresentation *presentation;
    PfArena *arena;
    size_t top;
    const PfTraffic *traffic;
    const char *subject_title; /* "Path" */
    GPtrArray *sources;        /* PfSource: the drawn ones in order, then their baselines */
    GPtrArray *leads;          /* PfSourcePath: the lead of each drawn source that has samples */
    GPtrArray *path_groups;    /* PfPathGroup: the worst concern first, the leads, the slowest */
} PfLatencyView;

/* Some drawn source has @traffic. */
PfLatencyView *pf_latency_view_new(const PfPresentation *presentation, const PfTraffic *traffic);

/* Returns: (nullable): the path that speaks for @source: that of its worst finding. Without one it
 * is the slowest, or the longest of those about as slow, since a short cut to a join only waits for
 * the others. NULL if there are no samples. */
const PfLatencyPath *pf_lead_path(const PfSource *source);

/* Returns: (transfer container): up to @count of the PfSourcePaths with samples, in their own
 * order. The choice takes those with a concern first, and each with its baseline. */
GPtrArray *pf_choose_sides(const GPtrArray *sides, size_t count);

/* Returns: a figure of all the path's runs together; NaN if its job did not ask for it. */
double pf_figure_ms(const PfLatencyProfile *profile, const PfLatencyPath *path,
                    PfStatistic statistic);

/* Returns: the series of @statistic, which is one that every job has. */
const PfWatched *pf_series_of(const PfLatencyProfile *profile, const PfLatencyPath *path,
                              PfStatistic statistic);

static inline PfStatistic pf_headline_statistic(void)
{
    return (PfStatistic){.type = PF_STATISTIC_PERCENTILE, .percent = PF_HEADLINE_PERCENTILE};
}

/* Returns: the file's name, with its folder only if another file of @source has that name too. */
const char *pf_shown_file(const PfSource *source, guint file);

/* Draws a line across @axis at each of the @profile's frame budgets. */
void pf_mark_budgets(PfAxis *axis, const PfLatencyProfile *profile, gboolean with_labels);
