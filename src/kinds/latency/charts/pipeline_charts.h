/* One source's whole pipeline: its operator graph, and the CDFs of all its paths. */
#pragma once

#include "kinds/latency/charts/view.h"

/* @lead is the source's entry in the view's leads. */
void pf_add_pipeline_charts(const PfLatencyView *view, PfBlock *parent, const PfSourcePath *lead);
