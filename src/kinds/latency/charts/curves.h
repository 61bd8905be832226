/* Plots of latency distributions, for the report and for `perfolio analyze`. */
#pragma once

#include "kinds/latency/analysis/statistic.h"
#include "report/plot.h"

/* A percentile with fewer samples above it than this is little more than the maximum. */
#define PF_SAMPLES_FOR_TRUST 10

gboolean pf_percentile_is_shaky(const PfDistribution *latency, double percent);

/* The share of the samples up to each latency. */
PfPlot *pf_cdf_plot_new(PfArena *arena, const char *title);
void pf_cdf_plot_add(PfPlot *plot, const PfDistribution *latency, const char *name,
                     PfColour colour);

/* Latency against percentile, on an axis that gives each further nine the same room. */
PfPlot *pf_nines_plot_new(PfArena *arena, const char *title);
void pf_nines_plot_add(PfPlot *plot, const PfDistribution *latency, const char *name,
                       PfColour colour);
