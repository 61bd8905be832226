/* Messages and progress. Users' text is made printable here, so it cannot steer a terminal. */
#pragma once

#include <glib.h>
#include <stdio.h>

/* Prints one line. */
void pf_say(FILE *stream, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Prints "perfolio: MESSAGE" on standard error. Returns: the exit status of an error. */
int pf_complain(const char *format, ...) G_GNUC_PRINTF(1, 2);

typedef struct PfProgress PfProgress;

/* Shows on standard error how much of @total_bytes has been read, once the work has taken a
 * moment, until the progress is freed. */
PfProgress *pf_progress_start(gint64 total_bytes);
void pf_progress_free(PfProgress *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfProgress, pf_progress_free)
