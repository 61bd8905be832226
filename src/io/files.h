/* Turns the paths of a job (files, folders and globs) into a list of files. */
#pragma once

#include <glib.h>

typedef enum {
    PF_FOUND_BY_NAME,
    PF_FOUND_BY_GLOB,
    PF_FOUND_IN_FOLDER,
} PfOrigin;

typedef struct {
    char *path;
    char *plain_path; /* without a closing ".gz" */
    PfOrigin origin;
    guint match; /* its own number, but shared by the files of a folder that a glob matched */
    gint64 size;
    gint64 modified_ns;
    gboolean was_recorded; /* the history had it on an earlier night */
} PfFile;

PfFile *pf_file_copy(const PfFile *self);
void pf_file_free(PfFile *self);

/* Returns: (transfer full): an empty list that owns its PfFiles. */
GPtrArray *pf_file_list_new(void);

/* Returns: when the file was last written, in seconds since 1970. */
double pf_file_modified_s(const PfFile *self);

/* Returns: what follows the last slash of @path. */
const char *pf_base_name(const char *path);

/* Returns: whether the file's name, less ".gz" and in any letter case, matches the shell @pattern.
 */
gboolean pf_file_is(const PfFile *self, const char *pattern);

/* Returns: (transfer full): the plain path without its last extension. */
char *pf_file_stem(const PfFile *self);

/* Returns: (transfer full) (nullable): a key that all paths to one file or folder share; NULL if
 * there is none. */
char *pf_file_identity(const char *path);

/* Returns: whether any of the NULL-terminated @paths is a URL. No message may quote one, since it
 * can hold a password. */
gboolean pf_has_url(const char *const *paths);

typedef struct {
    gboolean is_recursive;
    /* (nullable): which files of a folder count; as for pf_file_is, NULL-terminated. Names that
     * start with a dot never do. */
    const char *const *patterns;
    const char *excluded_folder; /* (nullable): not entered when it turns up below a path */
} PfSearch;

/* Returns: (transfer full) (nullable): the PfFiles of the NULL-terminated @paths, each once, those
 * of one path in byte order; or NULL with @error set if a path matches nothing or is unreadable. */
GPtrArray *pf_find_files(const char *const *paths, const PfSearch *search, GError **error);

/* Keeps the files of the @count matches that were modified last. */
void pf_keep_latest(GPtrArray *files, size_t count);
