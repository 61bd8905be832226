/* The output `tickets`: a PDF and a Markdown file for each failing finding. */
#pragma once

#include "chart/scene_cache.h"
#include "io/staging.h"
#include "pipeline/job.h"
#include "report/report.h"

/* No one files more tickets than this for one night. */
#define PF_MOST_TICKETS 100

/* Stages the tickets of @report, and the removal of the job's earlier ones. Their PfDocuments go
 * to the empty list @tickets, which must last as long as @scenes, since that knows their charts. */
gboolean pf_ticket_files_stage(const PfJob *job, const PfReport *report, PfSceneCache *scenes,
                               GPtrArray *tickets, PfStaging *staging, GError **error);
