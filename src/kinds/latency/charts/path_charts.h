/* The evidence about one path. @sides are PfSourcePaths of it that have samples. */
#pragma once

#include "kinds/latency/charts/view.h"
#include "report/plot.h"

PfPlot *pf_tail_plot(const PfLatencyView *view, const GPtrArray *sides);

void pf_name_cdf_axes(const PfLatencyView *view, PfPlot *cdf);

/* The CDF beside the tail plot. */
void pf_add_distributions(const PfLatencyView *view, PfBlock *parent, const GPtrArray *sides);
void pf_add_timelines(const PfLatencyView *view, PfBlock *parent, const GPtrArray *sides);
void pf_add_worst_samples(const PfLatencyView *view, PfBlock *parent, const GPtrArray *sides);
