#include "io/parallel.h"
#include "io/values.h"
#include "unit.h"

#include <sys/wait.h>
#include <unistd.h>

#define THREADS 2
#define PROCESSES 200

static gboolean parse_together(G_GNUC_UNUSED size_t index, gpointer data, GError **error)
{
    gint *arrived = data;
    gint64 count = 0;

    g_atomic_int_inc(arrived);
    /* It spins, since yielding would part the threads by more than the race lasts. */
    while (g_atomic_int_get(arrived) < THREADS)
        continue;
    if (pf_parse_count("1063300", &count))
        return TRUE;
    g_set_error_literal(error, G_NUMBER_PARSER_ERROR, G_NUMBER_PARSER_ERROR_INVALID, "refused");
    return FALSE;
}

/* Only a process's first numbers are at risk, so each trial is a process. */
PF_TEST(threads_may_parse_their_first_numbers_at_once)
{
    for (int i = 0; i < PROCESSES; i++) {
        gint arrived = 0;
        int status = -1;
        pid_t child = fork();

        if (child == 0) {
            pf_parallel_set_threads(THREADS);
            _exit(!pf_parallel_for(THREADS, parse_together, &arrived, NULL));
        }
        ck_assert_int_eq(waitpid(child, &status, 0), child);
        ck_assert_int_eq(status, 0);
    }
}
