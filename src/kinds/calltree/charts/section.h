/* The report's section on call trees, and its card on page one. */
#pragma once

#include "report/kind.h"

extern const PfSectionParts pf_calltree_section;
