/* The answers in words, and the card on page one. */
#pragma once

#include "kinds/overhead/charts/view.h"

void pf_overhead_fill_card(const PfPresentation *presentation, const PfOverheadView *first);

void pf_overhead_add_conclusion(const PfOverheadView *view, PfBlock *parent);
