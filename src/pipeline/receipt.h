/* A history that is wiped between two runs looks like a young one. So each recorded run leaves a
 * receipt beside its report, by which the next one knows what the history must have. */
#pragma once

#include "pipeline/job.h"

typedef struct {
    const char *date; /* NULL if there is no receipt */
    const char *label;
} PfReceipt;

/* Returns: the receipt of the job's last recorded run. The job's arena owns its strings. */
PfReceipt pf_receipt_read(const PfJob *job);

/* Leaves the receipt of tonight's run. The run stands even if that cannot be done. */
void pf_receipt_write(const PfJob *job);
