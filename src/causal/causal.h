/* Causal profiles: what the program would gain if one line or function were faster. */
#pragma once

#include "report/kind.h"

extern const PfKind pf_kind_causal;
