/* One finding as a document of its own: all that its assignee needs. */
#pragma once

#include "report/report.h"
#include "verdict/evidence.h"

/* Returns: (transfer full): the ticket, which borrows from @report. */
PfDocument *pf_ticket_new(const PfReport *report, const PfFinding *finding, PfDrawTrend draw_trend);
