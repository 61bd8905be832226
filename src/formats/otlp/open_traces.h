/* Gathers spans, which come in any order and from any file, into their traces.
 *
 * To keep memory low, a trace that has its root and has long been quiet can be closed early. If a
 * span for it comes after all, the result is void, and the reader starts again without that. */
#pragma once

#include "formats/otlp/trace.h"

#define PF_SPAN_NAME_LIMIT 100000

typedef struct PfOpenTraces PfOpenTraces;

/* The traces go to @log, the model of @source, whose files have their runs. */
PfOpenTraces *pf_open_traces_new(PfSource *source, PfLatencyLog *log, gboolean closes_early);
void pf_open_traces_free(PfOpenTraces *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfOpenTraces, pf_open_traces_free)

/* @lines_before is added to the spans' lines. On failure @error names no file. */
gboolean pf_open_traces_add(PfOpenTraces *self, const PfSpanList *list, guint file,
                            size_t lines_before, GError **error);

/* Returns: whether adding failed only because a trace had been closed too early. */
gboolean pf_open_traces_closed_too_early(const PfOpenTraces *self);

/* Closes the rest, and fills the log. Files that share a trace become one run. */
gboolean pf_open_traces_finish(PfOpenTraces *self, PfTraceCounts *counts, GError **error);
