/* The time-series charts of one set on one time axis. */
#pragma once

#include "kinds/overhead/charts/view.h"

typedef struct {
    const PfOverheadView *view;
    const GPtrArray *columns; /* the names of those to chart */
    PfNames *benchmarks;      /* those that get a line when they run alone */
    gboolean overlays_runs;
} PfSetCharts;

#define PF_MOST_LINES 24

/* Adds the charts of a set's @groups, the first @printed of them also on paper. A co-run set gets
 * the columns that differ most from solo. Returns: their weight, in points of a line. */
size_t pf_set_charts_add(const PfSetCharts *self, const GPtrArray *groups, gboolean is_in_percent,
                         size_t printed, PfBlock *parent);
