/* Streams the lines of a file, or of one piece of it. */
#pragma once

#include <glib.h>

#define PF_LINE_LIMIT_MIB 64

/* The lines of @path that begin at or after byte @start and before byte @end. */
typedef struct {
    const char *path;
    gint64 start, end;
} PfPiece;

typedef struct {
    char *text; /* without its LF or CRLF; NUL-terminated, writable, valid until the next line */
    size_t length;
    size_t number;        /* from 1 at the start of the piece */
    gboolean is_complete; /* FALSE for a last line that has no LF */
} PfLine;

typedef struct PfLines PfLines;

/* Appends to @pieces the PfPieces that cover @path, for reading in parallel; they borrow @path.
 * Where the cuts fall depends on the file alone. A gzipped file is one piece. */
gboolean pf_split_file(const char *path, GArray *pieces, GError **error);

/* Both return (transfer full) (nullable): a reader, or NULL with @error set. */
PfLines *pf_lines_open(const char *path, GError **error);
PfLines *pf_lines_open_piece(const PfPiece *piece, GError **error);
void pf_lines_free(PfLines *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfLines, pf_lines_free)

/* Returns: (nullable): the next line, or NULL at the end or after a failure. A file whose lines
 * all end in a bare CR fails. */
PfLine *pf_lines_next(PfLines *self);

/* The same, but a bare CR ends a line too. It is for whole files that people type or that
 * spreadsheets save; in a program's output a CR may be part of a progress display. */
PfLine *pf_lines_next_any_end(PfLines *self);

/* Returns: FALSE with @error set if the start of the file at @path would fail pf_lines_next. */
gboolean pf_check_lines_readable(const char *path, GError **error);

/* Returns: how many lines have been read. */
size_t pf_lines_count(const PfLines *self);

/* Call after the last line. Returns: FALSE with @error set if reading stopped on a failure. */
gboolean pf_lines_finish(PfLines *self, GError **error);

/* Puts "FILE:LINE: " of the current line before @error, counting from the start of the file.
 * Returns: FALSE. */
gboolean pf_lines_blame(const PfLines *self, GError **error);
