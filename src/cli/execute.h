/* What the commands that run a job share: their options, and telling how it went. */
#pragma once

#include "pipeline/run.h"

typedef struct {
    char *output;
    char *date;
    char *label;
    int threads;
    gboolean is_quiet;
    gboolean is_verbose;
} PfRunOptions;

void pf_run_options_clear(PfRunOptions *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfRunOptions, pf_run_options_clear)

/* pf_parse_arguments for the shared options and the command's @own. It sets the number of threads.
 */
gboolean pf_parse_run_options(PfRunOptions *self, int *argc, char ***argv, const GOptionEntry *own,
                              const char *operands, const char *summary, GError **error);

/* A run after which the program exits. The system takes its memory back sooner than it can be freed
 * piece by piece, which is done only for the leak checker. */
typedef PfRun PfLastRun;
void pf_last_run_end(PfLastRun *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfLastRun, pf_last_run_end)

/* Runs @job, and prints what went wrong.
 * Returns: (transfer full) (nullable): the run; NULL if it gave no report. */
PfLastRun *pf_execute(PfJob *job, const PfRunOptions *options);

void pf_print_verdict(const PfRun *run);
void pf_print_written(const PfRun *run);
