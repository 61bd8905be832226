/* From many checks to a few findings: one for each cause. */
#pragma once

#include "report/report.h"

/* Sorts the report's checks, worst first, and gives each source and each series its own. */
void pf_settle_checks(PfReport *report);

/* Replaces the report's findings by those of its settled checks. Each is new, has the id that its
 * cause gives it, and no words yet. */
void pf_gather_findings(PfReport *report);

/* Appends a finding without checks to @report. */
PfFinding *pf_add_finding(PfReport *report, PfOutcome outcome);

/* Returns: (transfer full): a short key for the series of @check, and for whether a limit judged
 * it, that is the same each night. */
char *pf_check_key(const PfCheck *check);
