/* The lines of a time-series chart. */
#pragma once

#include "kinds/overhead/analysis/campaign.h"
#include "report/plot.h"

#define PF_MOST_OVERLAID_RUNS 10

/* How all the lines of one chart are drawn. */
typedef struct {
    PfPlot *plot;
    gboolean is_in_percent;  /* of the run, not in seconds */
    gboolean overlays_runs;  /* a line for each run, not their average */
    gboolean is_sparse;      /* it has few lines, and so room for bands and markers */
    size_t points_per_group; /* about; long series are thinned to their peaks and troughs */
} PfCurves;

/* Draws @series, which has a valid sample, with the PfSeriesStyle flags in @style added. A dashed
 * or thin line is context, and gets no band and no markers. */
void pf_curves_add(const PfCurves *self, const PfGroupSeries *series, const char *name,
                   PfColour colour, unsigned style);

/* Returns: how much room the lines of @plot take in a report, counted in points. */
size_t pf_plot_weight(const PfPlot *plot);
