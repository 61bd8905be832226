/* All that one run found out: what the outputs are written from. */
#pragma once

#include "report/check.h"
#include "report/document.h"
#include "report/source.h"

/* The values are the exit statuses. */
typedef enum {
    PF_STATUS_OK = 0,
    PF_STATUS_REGRESSION = 1,
    PF_STATUS_ERROR = 2,
} PfStatus;

typedef struct {
    const GPtrArray *sources; /* PfSource, in the job's order */
    GPtrArray *checks;        /* PfCheck, worst first */
    GPtrArray *findings;      /* PfFinding, worst first */
    GPtrArray *errors;        /* strings: what kept a judgement from being made */
    PfDocument *document;
    PfStatus status;
} PfReport;
