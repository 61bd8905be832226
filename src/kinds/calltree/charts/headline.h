/* The sentences on a source as a whole, for its card and the head of its section. */
#pragma once

#include "kinds/calltree/charts/view.h"

/* Appends a sentence on the run against its reference. Returns: FALSE if it has none. */
gboolean pf_calltree_tell_whole(const PfCallView *view, PfText *text);

/* Appends a sentence on the region with the largest exclusive value. */
void pf_calltree_tell_hot_spot(const PfCallView *view, PfText *text);

/* Each appends a space and a sentence on what the total adds up or leaves out, if that matters. */
void pf_calltree_tell_threads(const PfCallView *view, PfText *text);
void pf_calltree_tell_outside(const PfCallView *view, PfText *text);

/* Appends why the view has no tree. */
void pf_calltree_tell_missing_tree(const PfCallView *view, PfText *text);
