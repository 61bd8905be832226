/* The sources of flow logs as the section sees them: path by path, side by side. */
#pragma once

#include "kinds/latency/model.h"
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
    const PfLatencyPath *before; /* (nullable): in the baseline; both then have samples */
    const char *name;            /* of the path, shortened */
    PfColour colour;             /* of the source */
} PfSourcePath;

/* One path in all the sources that have it. */
typedef struct {
    const char *subject, *name;
    GPtrArray *sides;   /* PfSourcePath, in the job's order */
    double headline_ms; /* the highest among the sides; NaN without samples */
    gboolean is_lead;   /* of some source */
    const char *anchor; /* (nullable) */
} PfPathGroup;

typedef struct {
    const PfPresentation *presentation;
    PfArena *arena;
    size_t top;
    GPtrArray *sources; /* PfSource */
    /* PfSourcePath: for each source with samples, the path that speaks for it. That is its slowest,
     * or the longest of those about as slow, since a short cut to a join only waits for the others.
     */
    GPtrArray *leads;
    GPtrArray *path_groups; /* PfPathGroup: the leads first, then the slowest */
} PfLatencyView;

PfLatencyView *pf_latency_view_new(const PfPresentation *presentation);

/* Returns: (transfer container): up to @count of the PfSides with samples, in their own order. The
 * choice favours those that rose most against a baseline, then their baselines, then the slowest.
 */
GPtrArray *pf_choose_sides(const GPtrArray *sides, size_t count);

double pf_headline_ms(const PfLatencyPath *path);

/* Returns: the file's name, with its folder only if another file of @source has that name too. */
const char *pf_shown_file(const PfSource *source, guint file);

/* Draws a line across @axis at each of the @profile's frame budgets. */
void pf_mark_budgets(PfAxis *axis, const PfLatencyProfile *profile, gboolean with_labels);
