/* Waiting for another process. A wait that lasts is announced, and every wait has an end. */
#pragma once

#include <glib.h>

#define PF_WAIT_DEFAULT_SECONDS 600

/* Sets who is told of a wait that lasts, and the @limit of each wait. Call it before any thread
 * starts. */
void pf_wait_configure(void (*announce)(const char *message), GTimeSpan limit);

typedef struct {
    const char *what; /* completes "waiting for": "another run that writes to report" */
    gint64 start;
    gboolean was_announced;
} PfWait;

/* Sleeps a moment before the caller tries again. @self starts with only @what set.
 * Returns: FALSE with @error set once the limit has passed. */
gboolean pf_wait_a_moment(PfWait *self, GError **error);
