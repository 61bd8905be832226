/* Replaces a set of files together: each is written beside its target, and all are renamed into
 * place once all are ready. */
#pragma once

#include <glib.h>
#include <stdio.h>

typedef struct PfStaging PfStaging;

/* Creates @folder if need be, and waits until no other run is using it.
 * Returns: (transfer full) (nullable): the staging, or NULL with @error set. */
PfStaging *pf_staging_open(const char *folder, GError **error);

/* The same for the folder of @path, but it keeps out only the runs that update that one file. It is
 * the last lock that a run takes. */
PfStaging *pf_staging_open_file(const char *path, GError **error);

/* Returns: (transfer full): a staging that takes no lock, and so leaves no lock file in @folder. */
PfStaging *pf_staging_new(const char *folder);

/* Removes whatever was not committed, and lets the next run in. */
void pf_staging_free(PfStaging *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfStaging, pf_staging_free)

/* Returns: (nullable): a warning that the file system has no locks. */
const char *pf_staging_warning(const PfStaging *self);

/* Marks @path as an input, which no output may replace. */
void pf_staging_protect(PfStaging *self, const char *path);
gboolean pf_staging_is_protected(const PfStaging *self, const char *path);

/* Writes @content for the file @name, which is relative to the folder unless it is absolute. Any
 * thread may call it. */
gboolean pf_staging_add(PfStaging *self, const char *name, GBytes *content, GError **error);

/* Returns: FALSE, with the reason in errno, if @file could not be written. */
typedef gboolean (*PfWriter)(FILE *file, gconstpointer data);

/* Like pf_staging_add, for content that grows with the input and so is not held in memory. */
gboolean pf_staging_stream(PfStaging *self, const char *name, PfWriter writer, gconstpointer data,
                           GError **error);

/* Has the commit remove the folder's file @name, unless it is an input or is written again. */
void pf_staging_remove(PfStaging *self, const char *name);

/* Waits until all that was added is on the disk, where a full one may show only now. */
gboolean pf_staging_sync(PfStaging *self, GError **error);

/* Syncs the files and renames them into place. */
gboolean pf_staging_commit(PfStaging *self, GError **error);

/* Returns: (transfer none): the paths of the files, in byte order once they are committed. */
const GPtrArray *pf_staging_targets(const PfStaging *self);

/* Returns: (transfer full): the path of an existing @folder from the root, through no link. */
char *pf_absolute_folder(const char *folder);

/* Returns: (transfer full): the relative path from one existing folder to another; "." if they are
 * the same. */
char *pf_way_between(const char *from, const char *to);
