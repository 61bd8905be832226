/* The bytes of an input file, gzipped or not, without a leading byte-order mark. */
#pragma once

#include <glib.h>

typedef struct PfInput PfInput;

/* Returns: (transfer full) (nullable): the open file, or NULL with @error set. */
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

/* Returns: (transfer full) (nullable): up to @size bytes from the start of the file. */
GString *pf_read_head(const char *path, size_t size, GError **error);

/* Returns: how many bytes all inputs together have taken from disk, for a progress display. */
size_t pf_input_bytes_read(void);
