/* The verdict and the findings on page one. */
#pragma once

#include "report/report.h"
#include "verdict/evidence.h"

/* Fills in the document's verdict. */
void pf_present_verdict_line(const PfReport *report);

/* Adds to @parent what failed, the first findings, and what was not judged. Those with no evidence
 * of their own link to @fallback_anchor (nullable). */
void pf_present_headlines(const PfReport *report, PfBlock *parent, PfDrawTrend draw_trend,
                          const char *fallback_anchor);

/* Returns: how many findings page one shows. */
size_t pf_headline_findings(const PfReport *report);

/* Appends @text to @list, under the word for @finding and with a link to its evidence. */
PfItem *pf_list_finding(PfBlock *list, const PfFinding *finding, PfText *text,
                        const char *fallback_anchor);

/* Appends the facts of @finding to the items of @block. */
void pf_list_facts(PfBlock *block, const PfFinding *finding);
