/* The two grammars of a flow record: the text of SDK 0.6 to 4, and the JSON of SDK 5. */
#pragma once

#include "formats/holoscan/routes.h"
#include "io/files.h"
#include "io/json.h"

/* The end of a hop that the tracker did not time. */
#define PF_NO_END (-1)

typedef struct {
    gint64 start, end;
} PfHop;

/* Holds one record after another. Start from {0}. */
typedef struct {
    PfRoute *route;
    gboolean is_json; /* times are nanoseconds, not microseconds */
    PfHop *hops;      /* one for each name of the route */
    size_t hop_capacity;
    json_tokener *tokener;
} PfFlowRecord;

void pf_flow_record_clear(PfFlowRecord *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfFlowRecord, pf_flow_record_clear)

/* Returns: whether a line that starts with @first is meant as a record. */
static inline gboolean pf_starts_flow_record(char first)
{
    return first == '(' || first == '{';
}

/* Parses such a line. A NUL must come at or after its end. */
gboolean pf_flow_record_parse(PfFlowRecord *self, PfRoutes *routes, const char *text, size_t length,
                              GError **error);

/* Returns: whether a valid record starts in the @head of @file. */
gboolean pf_flow_records_recognise(const PfFile *file, const GString *head);
