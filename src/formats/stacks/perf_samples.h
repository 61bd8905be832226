/* Gathers the lines of `perf script` into samples, and those into a call tree. */
#pragma once

#include "formats/stacks/stack_files.h"

/* perf prints a stack from its leaf up, so its names wait here until the root is known. */
typedef struct {
    GString *names; /* each after a line feed */
    size_t count;
} PfPerfFrames;

/* Of a file, or of a piece, whose first and last samples may reach into its neighbours. Start from
 * {0}. */
typedef struct {
    PfStackText text;
    PfPerfFrames leading;            /* those before the first header or empty line */
    gboolean has_boundary;           /* there has been such a line */
    GPtrArray *comments;             /* strings: the first few */
    GString *first_time, *last_time; /* of its samples, as printed; empty if they have none */

    /* The sample being read */
    gboolean is_open;
    PfPerfFrames frames;
    GString *command, *event;
    GString *lone_frame; /* that of the header's own line */
    double period;
    PfCallTally *column; /* (nullable): that of @event */
} PfPerfSamples;

void pf_perf_samples_clear(PfPerfSamples *self);

/* Reads a piece. It fails past a limit. */
gboolean pf_perf_samples_parse(PfPerfSamples *self, PfLines *lines, GError **error);

/* Appends the @piece at @place to its file's samples, and may empty it. It fails past a limit. */
gboolean pf_perf_samples_join(PfPerfSamples *self, PfPerfSamples *piece, const PfPiecePlace *place,
                              GError **error);
