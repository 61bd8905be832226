/* How tonight differs from its reference. Each needs a view that has differences. Verdicts, their
 * colours and every percentage come from checks; without a finding, words and colours are neutral.
 */
#pragma once

#include "kinds/calltree/charts/view.h"
#include "report/bars.h"

/* Returns: (nullable): the difference that leads the report: the cause of a finding or, where there
 * is none, one that is large against the total. The view may have no differences. */
const PfPathDifference *pf_calltree_leading_difference(const PfCallView *view);

/* Appends a sentence on @difference. */
void pf_calltree_tell_difference(const PfCallView *view, const PfPathDifference *difference,
                                 PfText *text);

/* Returns: the signed difference of the path's own value, with its unit. */
const char *pf_calltree_own_change(const PfCallView *view, const PfPathDifference *difference);
PfColour pf_calltree_change_colour(const PfCallView *view, const PfPathDifference *difference);

PfBars *pf_calltree_change_bars(const PfCallView *view, size_t rows);

void pf_calltree_add_changes(const PfCallView *view, PfBlock *parent);
