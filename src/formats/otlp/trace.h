/* Links the spans of one trace into trees, and makes a request of each root. */
#pragma once

#include "formats/otlp/spans.h"
#include "kinds/latency/critical_path.h"

typedef struct {
    size_t spans, duplicates;
    size_t orphans; /* their parent is absent */
    size_t strays;  /* they lie wholly outside their parent */
    size_t rootless_traces;
    size_t requests, failures;
    gboolean has_roots; /* if no span is a root, the callers were not exported */
} PfTraceCounts;

/* What is kept from one trace to the next. */
typedef struct {
    PfRequestBatch *batch;
    PfCriticalPath *critical_path;
    PfTraceCounts counts;
} PfTraceResolver;

/* Reorders the @count @spans, which are those of the trace @id in one run. Orphans are
 * requests unless the counts have roots. */
gboolean pf_resolve_trace(PfTraceResolver *self, const char *id, PfOtlpSpan *spans, size_t count,
                          GError **error);
