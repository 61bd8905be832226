/* The report's section on causal profiles. */
#pragma once

#include "report/kind.h"

extern const PfSectionParts pf_causal_section;
