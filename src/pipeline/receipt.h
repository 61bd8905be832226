/* A history that is wiped between two runs looks like a young one. So each recorded run leaves a
 * receipt beside its report, by which the next one knows what the history must have. */
#pragma once

#include "io/staging.h"
#include "pipeline/job.h"

typedef struct {
    const char *date; /* NULL if there is no receipt */
    const char *label;
} PfReceipt;

/* Returns: the receipt of the job's last recorded run. The job's arena owns its strings. */
PfReceipt pf_receipt_read(const PfJob *job);

/* Adds the receipt of tonight's run to the outputs, which are put in place after the history. */
gboolean pf_receipt_stage(const PfJob *job, PfStaging *staging, GError **error);
