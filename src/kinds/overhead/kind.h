/* Collector overheads: what monitoring costs, and what benchmarks cost each other. */
#pragma once

#include "report/kind.h"

extern const PfKind pf_kind_overhead;
