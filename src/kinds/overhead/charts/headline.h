/* The answers in words, and the card on page one. */
#pragma once

#include "kinds/overhead/charts/view.h"

/* @views are the PfOverheadViews that are shown in detail; there is at least one. */
void pf_overhead_fill_card(const PfPresentation *presentation, const PfOverheadView *first);

void pf_overhead_add_conclusion(const PfOverheadView *view, PfBlock *parent);
