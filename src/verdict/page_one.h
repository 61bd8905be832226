/* The verdict line and the findings under it. */
#pragma once

#include "report/report.h"

void pf_present_verdict_line(const PfReport *report);

/* Returns: whether page one has anything to list. */
gboolean pf_has_headlines(const PfReport *report);

/* Returns: how many of the findings page one has room for. */
size_t pf_headline_findings(const PfReport *report);

/* Fills @list with the failures and then those findings. A finding links to its evidence, or else
 * to @fallback_anchor. */
void pf_present_headlines(const PfReport *report, PfBlock *list, const char *fallback_anchor);

PfItem *pf_list_finding(PfBlock *list, const PfFinding *finding, const char *fallback_anchor);
