/* The ordinary jobs behind `perfolio report` and `perfolio compare`, made without a file. */
#pragma once

#include "pipeline/job.h"

typedef struct {
    PfJobOptions job;
    const char *threshold;   /* (nullable) */
    const char *const *keys; /* (nullable): "KEY=VALUE" for every source; NULL-terminated */
} PfQuickOptions;

/* Each returns (transfer full) (nullable) the job, or NULL with @error set. */

/* A source for whatever is recognised at the NULL-terminated @paths. */
PfJob *pf_report_job(const char *const *paths, const PfQuickOptions *options, GError **error);

/* What is at @new_path, with what is at @old_path as its baseline. */
PfJob *pf_comparison_job(const char *old_path, const char *new_path, const PfQuickOptions *options,
                         GError **error);
