/* From many checks to a few findings: one for each cause. */
#pragma once

#include "report/report.h"

/* Sorts the report's checks, worst first, and fills in its findings. */
void pf_gather_findings(PfReport *report);
