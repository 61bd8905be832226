/* A figure of each call path, or of each region, in a set of runs. */
#pragma once

#include "kinds/calltree/analysis/index.h"

typedef enum {
    PF_BY_PATH,
    PF_BY_REGION, /* a run's figure is the sum over the region's nodes */
} PfGrouping;

/* Returns: the figure of @node in a run that has the main metric; NaN if it has none. */
typedef double (*PfNodeFigure)(const PfCallProfile *profile, guint node, gconstpointer data);

double pf_inclusive_figure(const PfCallProfile *profile, guint node, gconstpointer unused);
double pf_exclusive_figure(const PfCallProfile *profile, guint node, gconstpointer unused);

/* The figure that the profile itself has for @metric, a PfCallMetric of any of the runs. */
double pf_stored_figure(const PfCallProfile *profile, guint node, gconstpointer metric);

/* The figures of a path or region are counts[key] values from starts[key] on, in order of runs. */
typedef struct {
    guint key_count;
    guint *starts, *counts;
    double *values;
} PfAcrossRuns;

PfAcrossRuns pf_across_runs(const PfCallIndex *index, const GPtrArray *profiles,
                            PfGrouping grouping, PfNodeFigure figure, gconstpointer data);
void pf_across_runs_clear(PfAcrossRuns *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfAcrossRuns, pf_across_runs_clear)

/* Returns: (transfer full): by key, the median over @runs runs, of which those without a figure
 * count as 0. If @runs is 0 it is that of the figures alone, and NaN without any. */
double *pf_across_runs_medians(const PfAcrossRuns *self, guint runs);

/* Returns: (transfer full): by path, the median over the runs that have a figure, or NaN. */
double *pf_median_by_path(const PfCallIndex *index, const GPtrArray *profiles, PfNodeFigure figure,
                          gconstpointer data);

/* Returns: the median of the double at @offset in each of @profiles, without NaNs. */
double pf_median_of_runs(const GPtrArray *profiles, size_t offset);
#define PF_MEDIAN_OF_RUNS(profiles, member)                                                        \
    pf_median_of_runs(profiles, offsetof(PfCallProfile, member))
