/* Reads one piece of a flow log, knowing nothing of the pieces before it. */
#pragma once

#include "formats/holoscan/routes.h"
#include "io/lines.h"

/* A duplicate window that keeps every record. */
#define PF_KEEP_DUPLICATES (-1)

/* The most distinct paths in a source. Each takes about 20 KB, however few its records. */
#define PF_PATH_LIMIT 10000

/* What decides whether one record repeats another. */
typedef struct {
    const char *path_key; /* NULL for a JSON record, which never does */
    gint64 first_start, first_end, last_end;
} PfRecordMark;

typedef struct {
    GPtrArray *tracks; /* PfLatencyTrack, in order of first appearance */
    size_t record_count, duplicate_count;
    gboolean ends_in_cut_record;
    /* PfRecordMark of the records at the start that are all one message on one path. Only the piece
     * before can tell which are duplicates, so they stay in the first track until then. */
    GArray *opening;
    PfRecordMark last_kept;
} PfFlowPiece;

/* Returns: FALSE with @error set if @count paths are too many. */
gboolean pf_check_path_count(size_t count, GError **error);

/* @self starts as {0}, and must be cleared even after a failure. */
gboolean pf_flow_piece_read(PfFlowPiece *self, PfLines *lines, gint64 window_us, GError **error);
void pf_flow_piece_clear(PfFlowPiece *self);

/* Drops the duplicates of the opening. @last_kept is the file's last kept record before the piece,
 * {0} at its start, and becomes the last one at the piece's end. */
void pf_flow_piece_follow(PfFlowPiece *self, PfRecordMark *last_kept, gint64 window_us);
