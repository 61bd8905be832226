/* What the sub-commands share in reading their command lines. */
#pragma once

#include "pipeline/job.h"

/* Removes the options in @entries from the arguments, and a "--" after them; --help prints
 * @operands and @summary and exits. Leaves the command's name and its operands. */
gboolean pf_parse_arguments(int *argc, char ***argv, const GOptionEntry *entries,
                            const char *operands, const char *summary, GError **error);

/* Fills in @options, which borrow from @arena and from the arguments. Each of those is the command
 * line's, or NULL. */
gboolean pf_read_job_options(PfJobOptions *options, PfArena *arena, const char *date,
                             const char *label, const char *output, GError **error);

/* Loads the job at @path and makes its folder the working directory. The other arguments are the
 * command line's, or NULL. Returns: (transfer full) (nullable): the job, or NULL with @error set.
 */
PfJob *pf_enter_job(const char *path, const char *date, const char *label, const char *output,
                    GError **error);
