/* The report's section on causal profiles. */
#pragma once

#include "report/kind.h"

void pf_causal_present(const PfPresentation *presentation);
