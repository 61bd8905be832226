/* One run of a job, stage by stage. */
#pragma once

#include "pipeline/outputs.h"

typedef struct {
    PfJob *job;
    GPtrArray *sources; /* PfSource */
    GPtrArray *wholes;  /* PfSource: split by metadata, and kept for the parts that borrow */
    PfOutputs *outputs;
    PfStaging *staging;
    PfReport report;
    GString *printed; /* outputs that belong on standard output */
} PfRun;

/* Validates @job, which must outlive the run, and finds its files. It writes nothing.
 * Returns: (transfer full) (nullable): the run, or NULL with @error set. */
PfRun *pf_run_new(PfJob *job, GError **error);
void pf_run_free(PfRun *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfRun, pf_run_free)

/* Reads, judges and writes. A source that fails is part of the report, not an error; after an
 * error the earlier outputs are as they were. */
gboolean pf_run_execute(PfRun *self, GError **error);
