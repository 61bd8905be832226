/* The spans in OTLP's JSON, reduced to what a critical path needs. */
#pragma once

#include "io/json.h"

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

/* Some spans, and the strings that they point to. Start from {0}. */
typedef struct {
    GArray *spans; /* (nullable): PfOtlpSpan, without their file */
    GStringChunk *strings;
    GString *scratch;
} PfSpanList;

void pf_span_list_clear(PfSpanList *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfSpanList, pf_span_list_clear)

/* Returns: whether @key is that of an export's list of resources with their spans. */
gboolean pf_otlp_is_resources_key(const char *key);

/* Adds the spans of one element of that list. */
gboolean pf_span_list_add_resource(PfSpanList *self, json_object *resource, size_t line,
                                   GError **error);

/* Adds the spans of a whole export; one of metrics or logs has none. */
gboolean pf_span_list_add_export(PfSpanList *self, json_object *export, size_t line,
                                 GError **error);
