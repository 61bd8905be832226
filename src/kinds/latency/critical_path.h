/* Turns a tree of timed spans into the parts that add up to its root's duration, for the builder.
 *
 * From a span's end, walk back through the child that ends last, then through the one that ends
 * last before that one starts, and so on. The time between children is the span's own. */
#pragma once

#include "kinds/latency/model.h"

typedef struct PfTimedSpan {
    const char *name;                          /* as PfRequest's span names */
    gint64 start_ns, end_ns;                   /* neither is negative */
    const struct PfTimedSpan *const *children; /* the one that ends last first */
    size_t child_count;
} PfTimedSpan;

/* Holds one path after another. */
typedef struct PfCriticalPath PfCriticalPath;

PfCriticalPath *pf_critical_path_new(void);
void pf_critical_path_free(PfCriticalPath *self);

/* Sets the start, latency and spans of @request, which last until the next call. */
void pf_critical_path_trace(PfCriticalPath *self, const PfTimedSpan *root, PfRequest *request);
