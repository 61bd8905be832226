/* One line of Coz's format, in either of its syntaxes: TYPE<TAB>key=value..., or a JSON object. */
#pragma once

#include "base/names.h"
#include "io/json.h"
#include "io/lines.h"

typedef enum {
    PF_RECORD_UNKNOWN,
    PF_RECORD_STARTUP,
    PF_RECORD_SHUTDOWN,
    PF_RECORD_EXPERIMENT, /* name, level, amount (duration) */
    PF_RECORD_THROUGHPUT, /* name, amount (visits) */
    PF_RECORD_LATENCY,    /* name, amount (arrivals), departures, in_flight */
    PF_RECORD_RUNTIME,    /* amount (time) */
    PF_RECORD_SAMPLES,    /* name, amount (count) */
} PfRecordType;

typedef struct {
    PfRecordType type;
    guint name; /* of an unknown record: its type */
    guint line;
    int level;
    gint64 amount;
    gint64 departures;
    gint64 in_flight;
} PfLineRecord;

/* Parses @line, which is not blank, changing its text. Names are numbered in @names. */
gboolean pf_line_record_parse(PfLine *line, json_tokener *tokener, PfNames *names,
                              PfLineRecord *record, GError **error);
