/* The answer in words: how bad each source's tail is, and who causes it. */
#pragma once

#include "kinds/latency/charts/view.h"

/* @view's first source is the section's first. */
void pf_latency_fill_card(const PfLatencyView *view);
void pf_latency_add_conclusions(const PfLatencyView *view, PfBlock *parent);

extern const PfColumn pf_latency_overview_columns[];
void pf_latency_fill_overview_row(gpointer source, PfTableRow *row);
