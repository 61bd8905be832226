/* The report's section on collector overheads, and its card on page one. */
#pragma once

#include "report/kind.h"

extern const PfSectionParts pf_overhead_section;
