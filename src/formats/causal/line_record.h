/* One line of Coz's format, in either of its syntaxes: TYPE<TAB>key=value..., or a JSON object. */
#pragma once

#include "base/names.h"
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
    gboolean follows_cut; /* its line starts with the end of a run that was killed */
    gint64 amount;
    gint64 departures;
    gint64 in_flight;
} PfLineRecord;

typedef struct PfLineParser PfLineParser;

/* The records' names are numbered in @names. One thread uses the result at a time. */
PfLineParser *pf_line_parser_new(PfNames *names);
void pf_line_parser_free(PfLineParser *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfLineParser, pf_line_parser_free)

/* Parses @line, which is not blank, changing its text. */
gboolean pf_line_parser_parse(PfLineParser *self, PfLine *line, PfLineRecord *record,
                              GError **error);
