/* Causal impact: which lines are worth optimising. */
#pragma once

#include "report/kind.h"

extern const PfKind pf_kind_causal;
