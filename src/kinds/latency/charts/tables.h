/* The tables of every path and source: statistics, rates, and the cause of the tail. */
#pragma once

#include "kinds/latency/charts/view.h"

/* Returns: the anchor of the first table. */
const char *pf_latency_add_tables(const PfLatencyView *view, PfBlock *parent);
