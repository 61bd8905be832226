/* The parts of one source's section, in the order in which they are shown. Each adds its heading
 * and its blocks to @parent, or nothing if the source has nothing to say about it. */
#pragma once

#include "kinds/overhead/charts/view.h"

void pf_overhead_add_costs(const PfOverheadView *view, PfBlock *parent);
void pf_overhead_add_co_runs(const PfOverheadView *view, PfBlock *parent);
void pf_overhead_add_durations(const PfOverheadView *view, PfBlock *parent);
void pf_overhead_add_quality(const PfOverheadView *view, PfBlock *parent);
void pf_overhead_add_energy(const PfOverheadView *view, PfBlock *parent);
void pf_overhead_add_time_series(const PfOverheadView *view, PfBlock *parent);
void pf_overhead_add_gpu_summaries(const PfOverheadView *view, PfBlock *parent);
