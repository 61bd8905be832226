/* The benchmarks' section, and their card on page one. */
#pragma once

#include "report/kind.h"

extern const PfSectionParts pf_benchmark_section;
