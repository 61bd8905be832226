/* The report's section on what was judged. */
#pragma once

#include "report/report.h"

typedef struct {
    PfBlock *section;
    PfBlock *methods;
    size_t top;
    PfChart *(*draw_trend)(const PfCheck *check, PfArena *arena, const char *title);
} PfVerdictPresentation;

/* The report must have a check. */
void pf_present_checks(const PfReport *report, const PfVerdictPresentation *presentation);
