#include "base/error.h"
#include "base/parallel.h"
#include "base/values.h"
#include "unit.h"

#include <sys/wait.h>
#include <unistd.h>

#define THREADS 2
#define PROCESSES 200
#define MANY_THREADS 7
#define WIDTH 12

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

typedef struct {
    gint *visits; /* of the leaves under this node */
    size_t leaves;
} Node;

static gboolean visit(size_t index, gpointer data, GError **error)
{
    const Node *parent = data;
    Node child = {parent->visits + index * parent->leaves / WIDTH, parent->leaves / WIDTH};

    if (child.leaves > 1)
        return pf_parallel_for(WIDTH, visit, &child, error);
    g_usleep(index);
    g_atomic_int_inc(child.visits);
    return TRUE;
}

PF_TEST(nested_batches_run_each_task_once)
{
    gint visits[WIDTH * WIDTH * WIDTH] = {0};

    pf_parallel_set_threads(MANY_THREADS);
    ck_assert(pf_parallel_for(WIDTH, visit, &(Node){visits, G_N_ELEMENTS(visits)}, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(visits); i++)
        ck_assert_int_eq(visits[i], 1);
}

static gboolean fail_later_ones_sooner(size_t index, G_GNUC_UNUSED gpointer data, GError **error)
{
    g_usleep(1000 * (WIDTH - index));
    return index < 2 || pf_fail(error, "task %zu", index);
}

PF_TEST(a_batch_fails_with_the_error_of_its_lowest_index)
{
    g_autoptr(GError) error = NULL;

    pf_parallel_set_threads(MANY_THREADS);
    ck_assert(!pf_parallel_for(WIDTH, fail_later_ones_sooner, NULL, &error));
    ck_assert_str_eq(error->message, "task 2");
}

/* Ends only if another thread arrives. */
static gboolean meet(G_GNUC_UNUSED size_t index, gpointer arrived, G_GNUC_UNUSED GError **error)
{
    g_atomic_int_inc((gint *)arrived);
    while (g_atomic_int_get((gint *)arrived) < THREADS)
        g_thread_yield();
    return TRUE;
}

static gboolean meet_again_from_the_helper(size_t index, gpointer data, GError **error)
{
    gint *arrived = data;

    meet(index, &arrived[0], error);
    return index == 0 || pf_parallel_for(THREADS, meet, &arrived[1], error);
}

PF_TEST(a_waiting_caller_helps_with_its_tasks_batches)
{
    gint arrived[2] = {0};

    pf_parallel_set_threads(THREADS);
    ck_assert(pf_parallel_for(THREADS, meet_again_from_the_helper, arrived, NULL));
    ck_assert_int_eq(arrived[1], THREADS);
}
