/* The kind of data "Benchmarks". */
#pragma once

#include "report/kind.h"

extern const PfKind pf_kind_benchmark;
