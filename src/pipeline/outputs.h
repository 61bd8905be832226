/* The table of outputs, and writing those that a job asks for. */
#pragma once

#include "chart/scene_cache.h"
#include "io/staging.h"
#include "pipeline/job.h"
#include "report/report.h"

/* The keys of [report] that only the outputs read. */
extern const PfKey pf_output_keys[];

typedef struct {
    const char *name;
    const char *file; /* (nullable): if it is one file */
    const char *help;
} PfOutputHelp;

/* Returns: what the manual says of output @index. Past the last one, the name is NULL. */
PfOutputHelp pf_output_help(size_t index);

/* The state of a run's outputs. */
typedef struct PfOutputs PfOutputs;

/* Checks what the outputs need of the job, with its template, theme and index. It writes nothing.
 * Returns: (transfer full) (nullable): NULL with @error set if the job is wrong. */
PfOutputs *pf_outputs_new(const PfJob *job, GError **error);
void pf_outputs_free(PfOutputs *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfOutputs, pf_outputs_free)

/* The slow part that needs no data, so that it can run while the sources are read. */
gboolean pf_outputs_prepare(PfOutputs *self, GError **error);

/* Composes the document of the judged @report, adds the files to @staging, and appends to @printed
 * what belongs on standard output. */
gboolean pf_outputs_write(PfOutputs *self, PfReport *report, PfStaging *staging, GString *printed,
                          GError **error);

/* Lists the report in the job's index, if it has one. Call it once the report is in place, so that
 * trouble with the index costs nothing else. */
gboolean pf_outputs_write_index(const PfOutputs *self, GError **error);

/* Returns: FALSE with @error set if the job's index exists and cannot be read as one. */
gboolean pf_outputs_check_index(const PfOutputs *self, GError **error);
