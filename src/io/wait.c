#include "io/wait.h"

#include "base/error.h"

/* Jobs that start together take turns without a word, which under cron would be a mail. */
#define SILENT_TIME (3 * G_TIME_SPAN_SECOND)
#define SHORTEST_PAUSE G_TIME_SPAN_MILLISECOND
#define LONGEST_PAUSE (500 * G_TIME_SPAN_MILLISECOND)

static void (*announce_wait)(const char *message);
static GTimeSpan wait_limit = PF_WAIT_DEFAULT_SECONDS * G_TIME_SPAN_SECOND;

void pf_wait_configure(void (*announce)(const char *message), GTimeSpan limit)
{
    announce_wait = announce;
    wait_limit = limit;
}

gboolean pf_wait_a_moment(PfWait *self, GError **error)
{
    gint64 now = g_get_monotonic_time();
    gint64 limit_seconds = wait_limit / G_TIME_SPAN_SECOND;

    if (self->start == 0)
        self->start = now;

    GTimeSpan waited = now - self->start;
    if (waited >= wait_limit)
        return pf_fail(error,
                       "gave up after waiting %" G_GINT64_FORMAT
                       " s for %s; PERFOLIO_WAIT sets the seconds to wait",
                       limit_seconds, self->what);
    if (waited >= SILENT_TIME && !self->was_announced && announce_wait != NULL) {
        g_autofree char *message = g_strdup_printf("waiting up to %" G_GINT64_FORMAT " s for %s",
                                                   limit_seconds, self->what);
        announce_wait(message);
        self->was_announced = TRUE;
    }
    g_usleep(CLAMP(waited / 8, SHORTEST_PAUSE, LONGEST_PAUSE));
    return TRUE;
}
