/* Call trees: where the time goes, and which region changed. */
#pragma once

#include "report/kind.h"

extern const PfKind pf_kind_calltree;
