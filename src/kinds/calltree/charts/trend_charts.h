/* The runs side by side: by date, and by rank count. */
#pragma once

#include "kinds/calltree/charts/view.h"

/* Appends a sentence on the totals at the lowest and the highest rank count.
 * Returns: FALSE if no runs of one setup differ in rank count. */
gboolean pf_calltree_tell_scaling(const PfCallView *view, PfText *text);

/* Adds the trend of the runs like the newest and the scaling plot, if there are such runs. */
void pf_calltree_add_trends(const PfCallView *view, PfBlock *parent);
