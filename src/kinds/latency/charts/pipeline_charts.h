/* One source as a whole: the CDFs of all its paths, and a pipeline's graph of operators. */
#pragma once

#include "kinds/latency/charts/view.h"

/* @lead is the source's entry in the view's leads. */
void pf_add_pipeline_charts(const PfLatencyView *view, PfBlock *parent, const PfSourcePath *lead);
