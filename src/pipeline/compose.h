/* Puts the document together: page one, a section for each kind of data, and the appendix. */
#pragma once

#include "pipeline/job.h"
#include "report/report.h"

/* Fills in report->document, which has no content yet. */
void pf_compose(const PfJob *job, PfReport *report);
