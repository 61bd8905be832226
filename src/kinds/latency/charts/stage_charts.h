/* Where a path's time goes: in the body against the tail, and against a baseline. */
#pragma once

#include "kinds/latency/charts/view.h"

/* @sides are PfSides of one path that have samples. */
void pf_add_stage_bars(const PfLatencyView *view, PfBlock *parent, const GPtrArray *sides);

/* @side has a path in its baseline. */
void pf_add_baseline_change(const PfLatencyView *view, PfBlock *parent, const PfSourcePath *side);
