/* The report's section on call trees, and its card on page one. */
#pragma once

#include "report/kind.h"

void pf_calltree_present(const PfPresentation *presentation);
