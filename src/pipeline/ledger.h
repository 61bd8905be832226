/* A folder of outputs whose names change from night to night. A ledger in it lists the job's files,
 * so that the next run removes them, and no file that another job or a user put there. */
#pragma once

#include "io/staging.h"
#include "pipeline/job.h"

typedef struct {
    const char *folder; /* within the output folder */
    size_t count;
    /* Sets *@name, of lower-case letters, digits, hyphens and an extension. Any thread may call it.
     * Returns: (transfer full) (nullable): the file's content, or NULL with @error set. */
    GBytes *(*render)(size_t index, gconstpointer data, char **name, GError **error);
    gconstpointer data;
} PfFileSet;

/* Stages the files of @set, and the removal of the job's earlier ones. */
gboolean pf_ledger_stage(const PfJob *job, const PfFileSet *set, PfStaging *staging,
                         GError **error);
