/* A job's pictures in the output folder. Beside them lies a hidden ledger of what the job wrote, so
 * that a later run can remove exactly that. */
#pragma once

#include "chart/scene_cache.h"
#include "io/staging.h"
#include "output/images.h"
#include "pipeline/job.h"

/* Returns: (transfer full): what the names of @job's pictures start with: its `name`, or else its
 * file's name and a digest of its title and sources as they were typed. */
char *pf_chart_files_prefix(const PfJob *job);

/* Stages a PNG file for each PfImage of @list, and the removal of the job's earlier ones.
 * @scenes is only needed if there are any. */
gboolean pf_chart_files_stage(const PfJob *job, const GPtrArray *list, PfSceneCache *scenes,
                              PfStaging *staging, GError **error);
