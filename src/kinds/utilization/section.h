/* The section about GPU utilisation. */
#pragma once

#include "report/kind.h"

extern const PfSectionParts pf_utilization_section;
