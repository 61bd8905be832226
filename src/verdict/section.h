/* The report's section on what was judged. */
#pragma once

#include "report/report.h"
#include "verdict/evidence.h"

typedef struct {
    PfBlock *section;
    PfBlock *methods;
    size_t top;
    PfDrawTrend draw_trend;
} PfVerdictPresentation;

/* The report must have a check. */
void pf_present_checks(const PfReport *report, const PfVerdictPresentation *presentation);
