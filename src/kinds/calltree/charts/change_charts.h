/* What changed against the baseline or the earlier runs. Each needs a view that has changes. */
#pragma once

#include "kinds/calltree/charts/view.h"
#include "report/bars.h"

/* Returns: whether some call path changed clearly. */
gboolean pf_calltree_has_clear_change(const PfCallView *view);

/* Appends a sentence on the total, and on the call path that changed most. */
void pf_calltree_tell_change(const PfCallView *view, PfText *text);

PfBars *pf_calltree_change_bars(const PfCallView *view, size_t rows);

void pf_calltree_add_changes(const PfCallView *view, PfBlock *parent);
