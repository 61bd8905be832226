/* Reads files of lines on all threads. They are cut into pieces, which are parsed a few at a time
 * and then joined in order, so neither the result nor the error depends on the number of threads.
 */
#pragma once

#include "io/files.h"
#include "io/lines.h"

typedef struct {
    guint file; /* its position in the list */
    const char *path;
    size_t lines_before; /* in its file; add it to a PfLine's number */
    size_t line_count;
    gboolean ends_file;
} PfPiecePlace;

typedef struct {
    size_t state_size; /* of what is learnt from one piece; it starts zeroed */

    /* Runs on any thread, and only reads @data. Takes all of @lines into @state. If it fails, the
     * current line's "FILE:LINE: " is put before @error. */
    gboolean (*parse)(gpointer state, PfLines *lines, gconstpointer data, GError **error);

    /* Runs for one piece after another; every file has at least one. It names FILE:LINE itself. */
    gboolean (*join)(gpointer state, const PfPiecePlace *place, gpointer data, GError **error);

    /* Frees what is left in a state, which may still be zeroed. */
    GDestroyNotify clear;

    /* Joining keeps all of a state, so that parsing a few pieces at a time would save no memory. */
    gboolean keeps_all;
} PfPieceReader;

/* Reads the PfFiles of @files. */
gboolean pf_read_files_in_pieces(const GPtrArray *files, const PfPieceReader *reader, gpointer data,
                                 GError **error);
gboolean pf_read_in_pieces(const char *path, const PfPieceReader *reader, gpointer data,
                           GError **error);
