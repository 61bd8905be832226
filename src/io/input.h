/* The bytes of an input file, gzipped or not, without a leading byte-order mark. */
#pragma once

#include <glib.h>

/* Beyond the allowance, a gzipped file may expand by at most the limit's factor. Logs expand by 5
 * to 40, whatever their size; a file that is made to exhaust a reader, by 1000. */
#define PF_GZIP_ALLOWANCE_MIB 128
#define PF_GZIP_EXPANSION_LIMIT 200

typedef struct PfInput PfInput;

/* Returns: (transfer full) (nullable): the open file, or NULL with @error set. UTF-16 is refused.
 */
PfInput *pf_input_open(const char *path, GError **error);
void pf_input_free(PfInput *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfInput, pf_input_free)

const char *pf_input_path(const PfInput *self);
gboolean pf_input_is_compressed(const PfInput *self);

/* Positions count the bytes of the uncompressed file, with any byte-order mark. */
gint64 pf_input_position(const PfInput *self);
gboolean pf_input_seek(PfInput *self, gint64 position, GError **error);

/* Returns: the bytes read, fewer than @size only at the end; or -1 with @error set. */
gssize pf_input_read(PfInput *self, void *buffer, size_t size, GError **error);

/* Refuses a pipe, a device or a folder: opening the first would wait for a writer. */
gboolean pf_check_regular_file(const char *path, GError **error);

/* Returns: (transfer full) (nullable): up to @size bytes from the start of the regular file, in
 * whatever encoding. */
GString *pf_read_head(const char *path, size_t size, GError **error);

/* Returns: the first character of @head that is not white space; NUL if there is none. */
char pf_head_opening(const GString *head);

/* Unlike strstr, it looks past a NUL. */
gboolean pf_head_has(const GString *head, const char *text);

/* Returns: (transfer full) (nullable): all bytes of the file, or NULL with @error set. */
GString *pf_read_whole(const char *path, size_t limit_mib, GError **error);

/* Puts "FILE: " before an @error that belongs to no one line. Returns: FALSE. */
gboolean pf_blame_file(const char *path, GError **error);

/* Returns: how many bytes all inputs together have taken from disk, for a progress display. */
size_t pf_input_bytes_read(void);
