/* What is judged of a call-tree source: its total, and the call paths that matter to that. */
#pragma once

#include "kinds/calltree/analysis/analysis.h"

/* The kind's `watch_nights`. */
void pf_calltree_watch_nights(PfSource *source, guint newest, guint oldest, GPtrArray *list);
