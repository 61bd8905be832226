/* Replaces a set of files together: each is written beside its target, and all are renamed into
 * place once all are ready. */
#pragma once

#include <glib.h>

typedef struct PfStaging PfStaging;

/* Creates @folder if need be, and waits until no other run is using it.
 * Returns: (transfer full) (nullable): the staging, or NULL with @error set. */
PfStaging *pf_staging_open(const char *folder, GError **error);

/* Removes whatever was not committed, and lets the next run in. */
void pf_staging_free(PfStaging *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfStaging, pf_staging_free)

/* Marks @path as an input, which no output may replace. */
void pf_staging_protect(PfStaging *self, const char *path);

/* Writes @content for the file @name, which is relative to the folder unless it is absolute. Any
 * thread may call it. */
gboolean pf_staging_add(PfStaging *self, const char *name, GBytes *content, GError **error);

gboolean pf_staging_commit(PfStaging *self, GError **error);

/* Returns: (transfer none): the paths of the files, in byte order once they are committed. */
const GPtrArray *pf_staging_targets(const PfStaging *self);
