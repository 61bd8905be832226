/* How busy a GPU was in the course of each run. */
#pragma once

#include "report/kind.h"

extern const PfKind pf_kind_utilization;
