/* A source's runs in a row: by date, and by rank count. */
#pragma once

#include "kinds/calltree/analysis/analysis.h"

/* So many regions are followed from run to run. */
#define PF_FOLLOWED_REGIONS 6U

/* The columns of a point: the followed regions' exclusive values, the others', and the total. */
enum {
    PF_TREND_REST = PF_FOLLOWED_REGIONS,
    PF_TREND_TOTAL,
    PF_TREND_COLUMNS
};

/* A run, or the medians of some runs. */
typedef struct {
    const PfCallProfile *profile; /* the last of them */
    double values[PF_TREND_COLUMNS];
} PfTrendPoint;

/* The latest change of level in a column. */
typedef struct {
    guint column;
    const PfCallProfile *last_before, *first_after;
    double before, after;
} PfTrendStep;

/* The first of @regions, which are PfRegions, are followed. All return (transfer full). */

/* Returns: a PfTrendPoint for each run like the newest. */
GArray *pf_trend_by_run(const PfCallAnalysis *analysis, const GArray *regions);

/* Returns: the PfTrendSteps among the medians of the latest nights of @by_run. */
GArray *pf_trend_steps(const GArray *by_run);

/* Returns: a PfTrendPoint for the newest night of each rank count, lowest first. They are of one
 * setup: the one that has the most rank counts, or of those the newest. */
GArray *pf_trend_by_rank_count(const PfCallAnalysis *analysis, const GArray *regions);

static inline const PfTrendPoint *pf_trend_point(const GArray *points, size_t index)
{
    return &g_array_index(points, PfTrendPoint, index);
}
