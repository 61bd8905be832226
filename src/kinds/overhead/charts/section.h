#pragma once

#include "report/kind.h"

extern const PfSectionParts pf_overhead_section;
