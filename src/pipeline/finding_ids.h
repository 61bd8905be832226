/* A finding keeps its id while any of its series fails. */
#pragma once

#include "report/report.h"

/* Gives each finding of @report the id, state and first date that it has among the PfOpenFindings
 * @open, or else an id that no other has. */
void pf_recognise_findings(const PfReport *report, const GPtrArray *open);
