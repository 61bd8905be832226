/* The lines that `perf script` prints. Its option -F adds and removes fields.
 *
 *     COMMAND [PID/]TID [[CPU]] SECONDS: PERIOD EVENT:
 *             ADDRESS SYMBOL+0xOFFSET (MODULE)
 */
#pragma once

#include <glib.h>

/* A part of a line, which no NUL ends. It is empty where the line lacks it. */
typedef struct {
    const char *text;
    size_t length;
} PfPerfField;

typedef struct {
    PfPerfField command, time, event;
    double period; /* NaN if there is none */
    char *rest;    /* what follows the event: without a call graph, the one frame */
} PfPerfHeader;

/* Returns: whether @line is the first of a sample. */
gboolean pf_perf_parse_header(char *line, PfPerfHeader *header);

/* Returns: whether the @length bytes at @text are a frame. Its @name has no address, offset or
 * process number, which differ from run to run. The text may be overwritten to make it. Without a
 * frame, @name stays as it was. */
gboolean pf_perf_parse_frame(char *text, size_t length, PfPerfField *name);
