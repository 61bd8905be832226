/* The flow logs of one source, read in parallel and put together path by path. */
#pragma once

#include "kinds/latency/routes.h"
#include "report/source.h"

/* A path's trips in one piece of a file. */
typedef struct {
    const PfTrack *track;
    guint file; /* its position among the source's files */
    size_t lines_before;
} PfStretch;

typedef struct {
    size_t records, duplicates, cut_lines;
} PfRecordCounts;

typedef struct {
    GPtrArray *paths; /* in order of first appearance; each a GArray of PfStretch, in file order */
    PfRecordCounts counts;
    GArray *pieces; /* private */
} PfFlowLog;

/* Warns @source of empty and cut files. @window_us may be PF_KEEP_DUPLICATES.
 * Returns: (transfer full) (nullable): NULL with @error set, also if there is no record at all. */
PfFlowLog *pf_flow_log_read(PfSource *source, gint64 window_us, GError **error);
void pf_flow_log_free(PfFlowLog *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfFlowLog, pf_flow_log_free)
