/* The spans in OTLP's JSON, reduced to what a critical path needs. */
#pragma once

#include "io/json_cursor.h"

/* The values of a span's `kind` that matter here. */
#define PF_OTLP_PRODUCER 4
#define PF_OTLP_CONSUMER 5

typedef struct {
    guint64 trace, id, parent; /* digests of the ids; 0 for no parent */
    gint64 start_ns, end_ns;
    const char *name;    /* "SERVICE: NAME" */
    const char *subject; /* the same, with its route if it is only a method */
    const char *trace_text;
    guint line; /* 0 if unknown */
    guint file : 28;
    guint kind : 3;
    guint has_failed : 1;
} PfOtlpSpan;

/* Some spans, and the strings that they point to. */
typedef struct {
    GArray *spans; /* PfOtlpSpan, without their file */
    GStringChunk *strings;
    GString *scratch;
    guint line; /* given to the spans that are added */
} PfSpanList;

void pf_span_list_init(PfSpanList *self);

/* @self may be {0}. */
void pf_span_list_clear(PfSpanList *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfSpanList, pf_span_list_clear)

/* Adds the spans of the export at @cursor; one of metrics or logs has none. A failure stays with
 * the cursor. */
void pf_span_list_add_export(PfSpanList *self, PfJsonCursor *cursor);
