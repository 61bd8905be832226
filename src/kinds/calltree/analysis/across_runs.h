/* Each call path's values in a set of runs. */
#pragma once

#include "kinds/calltree/analysis/analysis.h"

/* The values of a path are those from starts[path] to starts[path + 1], in the order of the runs
 * that have the path and the main metric. */
typedef struct {
    guint *starts;
    double *inclusive, *exclusive;
    guint *nights;
} PfPathValues;

PfPathValues pf_path_values(const PfCallAnalysis *analysis, const GPtrArray *profiles);
void pf_path_values_clear(PfPathValues *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfPathValues, pf_path_values_clear)

/* What a set of runs typically looks like. Arrays are by path, with NaN for one in no run. */
typedef struct {
    guint runs;
    double total;                  /* the median */
    double *inclusive, *exclusive; /* medians over the runs that have the path */
    double *spread;                /* standard deviation of the exclusive value; needs two runs */
    guint *counts;                 /* how many runs have the path */
} PfTypicalRun;

/* @arena owns the result. All @profiles have the main metric. */
PfTypicalRun *pf_typical_run(PfArena *arena, const PfCallAnalysis *analysis,
                             const GPtrArray *profiles);

/* The same of the newest run alone; with no runs if that lacks the metric. */
PfTypicalRun *pf_typical_of_newest(PfArena *arena, const PfCallAnalysis *analysis);
