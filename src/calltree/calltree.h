/* Call trees: where the time goes, on which ranks, and what changed between runs. */
#pragma once

#include "report/kind.h"

extern const PfKind pf_kind_calltree;
