/* Works out what each [source] will read: its format and its files. */
#pragma once

#include "pipeline/job.h"
#include "report/kind.h"

/* A source whose files are missing or stale is returned as failed; a mistake in the job file is an
 * error. Returns: (transfer full) (nullable): the PfSources, or NULL with @error set. */
GPtrArray *pf_plan_sources(PfJob *job, GError **error);

/* Fails @source if its newest file is older than its `max-age`. Each part of a split has its own.
 */
void pf_check_age(PfSource *source);
