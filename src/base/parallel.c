#include "base/parallel.h"

typedef struct {
    guint64 serial; /* later batches have higher ones */
    PfTask task;
    gpointer data;
    size_t count;
    size_t next;
    size_t running;
    size_t failed_index;
    GError *failure;
} Batch;

static GThreadPool *pool;
static unsigned thread_count = 1;

/* Guards what follows, and every batch. */
static GMutex mutex;
static GCond batch_opened_or_done;
/* Those with a task that has not started, newest first. Threads join the newest, so they finish
 * one source together, and free its memory, before they begin the next. */
static GQueue open_batches = G_QUEUE_INIT;
static guint64 last_serial;
static unsigned helper_count;

static void close_batch(Batch *batch)
{
    batch->next = batch->count;
    g_queue_remove(&open_batches, batch);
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
    close_batch(batch);
}

static gboolean is_done(const Batch *batch)
{
    return batch->next == batch->count && batch->running == 0;
}

/* Releases the mutex while the task runs. */
static void run_next_task(Batch *batch)
{
    size_t index = batch->next++;
    GError *error = NULL;

    if (batch->next == batch->count)
        close_batch(batch);
    batch->running++;
    g_mutex_unlock(&mutex);
    gboolean succeeded = batch->task(index, batch->data, &error);
    g_mutex_lock(&mutex);
    batch->running--;
    if (!succeeded)
        keep_earliest_failure(batch, index, error);
    if (is_done(batch))
        g_cond_broadcast(&batch_opened_or_done);
}

static void help(G_GNUC_UNUSED gpointer token, G_GNUC_UNUSED gpointer unused)
{
    g_mutex_lock(&mutex);
    while (!g_queue_is_empty(&open_batches))
        run_next_task(g_queue_peek_head(&open_batches));
    helper_count--;
    g_mutex_unlock(&mutex);
}

static void open_batch(Batch *batch)
{
    batch->serial = ++last_serial;
    g_queue_push_head(&open_batches, batch);
    if (batch->count > 1)
        g_cond_broadcast(&batch_opened_or_done);
    for (size_t task = 1; task < batch->count && helper_count + 1 < thread_count; task++) {
        helper_count++;
        g_thread_pool_push(pool, &open_batches, NULL);
    }
}

/* The caller helps with later batches, but leaves earlier ones alone: a task of theirs, such as a
 * whole source, would hold up its own work for long. */
static void finish_batch(Batch *batch)
{
    while (!is_done(batch)) {
        Batch *newest = g_queue_peek_head(&open_batches);

        if (newest != NULL && newest->serial >= batch->serial)
            run_next_task(newest);
        else
            g_cond_wait(&batch_opened_or_done, &mutex);
    }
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
    Batch batch = {.task = task, .data = data, .count = count};

    if (count == 0)
        return TRUE;
    g_mutex_lock(&mutex);
    open_batch(&batch);
    finish_batch(&batch);
    g_mutex_unlock(&mutex);

    if (batch.failure != NULL)
        g_propagate_error(error, batch.failure);
    return batch.failure == NULL;
}

unsigned pf_parallel_default_threads(void)
{
    return MIN(g_get_num_processors(), PF_MOST_DEFAULT_THREADS);
}
