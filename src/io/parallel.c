#include "io/parallel.h"

/* Shared by the caller and its helpers. A helper may start after the work is done, so the batch is
 * reference-counted. */
typedef struct {
    PfTask task;
    gpointer data;
    size_t count;
    GMutex mutex;
    GCond idle;
    size_t next;
    size_t running;
    size_t failed_index;
    GError *failure;
} Batch;

static GThreadPool *pool;
static unsigned thread_count = 1;

static void clear_batch(gpointer pointer)
{
    Batch *batch = pointer;

    g_mutex_clear(&batch->mutex);
    g_cond_clear(&batch->idle);
}

static void keep_earliest_failure(Batch *batch, size_t index, GError *error)
{
    if (batch->failure != NULL && batch->failed_index < index) {
        g_error_free(error);
        return;
    }
    g_clear_error(&batch->failure);
    batch->failure = error;
    batch->failed_index = index;
    batch->next = batch->count;
}

static void work(Batch *batch)
{
    g_mutex_lock(&batch->mutex);
    while (batch->next < batch->count) {
        size_t index = batch->next++;
        GError *error = NULL;

        batch->running++;
        g_mutex_unlock(&batch->mutex);
        gboolean succeeded = batch->task(index, batch->data, &error);
        g_mutex_lock(&batch->mutex);
        batch->running--;
        if (!succeeded)
            keep_earliest_failure(batch, index, error);
    }
    g_cond_broadcast(&batch->idle);
    g_mutex_unlock(&batch->mutex);
}

static void help(gpointer batch, G_GNUC_UNUSED gpointer unused)
{
    work(batch);
    g_atomic_rc_box_release_full(batch, clear_batch);
}

static void resize_pool(int change)
{
    static GMutex mutex;

    g_mutex_lock(&mutex);
    g_thread_pool_set_max_threads(pool, g_thread_pool_get_max_threads(pool) + change, NULL);
    g_mutex_unlock(&mutex);
}

/* A waiting caller lends its share of the processors to the pool, for the tasks' own batches. */
static void wait_for_helpers(Batch *batch)
{
    g_mutex_lock(&batch->mutex);
    if (batch->running > 0) {
        resize_pool(+1);
        while (batch->running > 0)
            g_cond_wait(&batch->idle, &batch->mutex);
        resize_pool(-1);
    }
    g_mutex_unlock(&batch->mutex);
}

void pf_parallel_set_threads(unsigned count)
{
    g_assert(pool == NULL && count >= 1);
    thread_count = count;

    /* GLib sets up its C locale at the first number that it parses. A thread that waits for that
     * can be left with errno set, and GLib then refuses a valid number. */
    g_ascii_strtoull("0", NULL, 10);
    if (count > 1)
        pool = g_thread_pool_new(help, NULL, (int)count - 1, FALSE, NULL);
}

unsigned pf_parallel_threads(void)
{
    return thread_count;
}

gboolean pf_parallel_for(size_t count, PfTask task, gpointer data, GError **error)
{
    Batch *batch = g_atomic_rc_box_new0(Batch);

    batch->task = task;
    batch->data = data;
    batch->count = count;
    g_mutex_init(&batch->mutex);
    g_cond_init(&batch->idle);
    for (size_t helper = 1; helper < MIN(count, thread_count); helper++)
        g_thread_pool_push(pool, g_atomic_rc_box_acquire(batch), NULL);
    work(batch);
    wait_for_helpers(batch);

    gboolean succeeded = batch->failure == NULL;
    if (!succeeded)
        g_propagate_error(error, batch->failure);
    g_atomic_rc_box_release_full(batch, clear_batch);
    return succeeded;
}
