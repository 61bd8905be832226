/* What is worth optimising, in sentences and as a forest plot. */
#pragma once

#include "kinds/causal/charts/view.h"

void pf_causal_fill_card(const PfPresentation *presentation, const PfCausalView *view);

/* Adds the source's conclusion and its forest plot. It must have a curve. */
void pf_causal_add_conclusion(const PfCausalView *view, PfBlock *parent);
