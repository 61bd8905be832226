/* The top of the index: how each job stands. It is made from the index's rows alone, so that it is
 * right whichever job wrote last, and after reports are deleted. */
#pragma once

#include "chart/theme.h"
#include "report/report.h"

#include <libxml/tree.h>

/* Notes in @row what the status needs. @job tells the job from others; @page is the address of the
 * report's page or PDF, and @has_anchors whether a finding can be linked to within it. */
void pf_index_status_record(xmlNode *row, const PfReport *report, const char *job, const char *page,
                            gboolean has_anchors, const PfTheme *theme);

/* Appends each job's recent verdicts and open findings to @slot. @rows are xmlNodes, newest first;
 * those too old for a strip lose their record. */
void pf_index_status_add(xmlNode *slot, const GPtrArray *rows);
