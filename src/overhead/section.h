#pragma once

#include "report/kind.h"

void pf_overhead_present(const PfPresentation *presentation);
