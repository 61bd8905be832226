/* All that one run found out: what the outputs are written from. */
#pragma once

#include "report/document.h"
#include "report/finding.h"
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
    GPtrArray *notices;       /* strings: what is amiss in the job, though it fails nothing */
    gboolean has_reference;   /* the job has a limit, a baseline or a history */
    const char *commit_url;   /* (nullable): with {from} and {to} in it */
    PfDocument *document;
    PfStatus status;
} PfReport;

void pf_report_add_error(PfReport *self, const GError *error);
