/* Where a path's time goes: in the body against the tail. */
#pragma once

#include "kinds/latency/charts/view.h"

/* @sides are PfSourcePaths of one path that have samples. Does nothing if it has no stages. */
void pf_add_stage_bars(const PfLatencyView *view, PfBlock *parent, const GPtrArray *sides);
