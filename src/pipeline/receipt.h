/* Each run that judges leaves a receipt beside its report. By it the next one tells a history that
 * was wiped from a young one or, where there is no history, old inputs from new ones. */
#pragma once

#include "io/staging.h"
#include "pipeline/job.h"

typedef struct {
    const char *date; /* NULL if there is no receipt */
    const char *label;
    const char *inputs; /* (nullable): see stale_inputs.h; only a job with no history has them */
    GStrv idle;         /* (nullable): see idle_acceptances.h; likewise */
    gint64 written_s;   /* since 1970 */
} PfReceipt;

/* Returns: the receipt of the job's last run. The job's arena owns its strings. */
PfReceipt pf_receipt_read(const PfJob *job);

/* Adds the receipt of tonight's run to the outputs, which are put in place after the history.
 * @inputs and @idle are (nullable). */
gboolean pf_receipt_stage(const PfJob *job, const char *inputs, GStrv idle, PfStaging *staging,
                          GError **error);
