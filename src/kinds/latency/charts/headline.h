/* The answer in words: how bad each source's tail is, and who causes it. */
#pragma once

#include "kinds/latency/charts/view.h"

void pf_latency_fill_card(const PfLatencyView *view);
void pf_latency_add_conclusions(const PfLatencyView *view, PfBlock *parent);
