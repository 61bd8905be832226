#include "io/pieces.h"

#include "base/parallel.h"

#define PIECES_PER_THREAD 8

typedef struct {
    PfPiece extent;
    PfPiecePlace place;
    gpointer state; /* (nullable) */
    GError *failure;
} Task;

typedef struct {
    const PfPieceReader *reader;
    gpointer data;
    Task *tasks;
    size_t count;
} Batch;

static gboolean add_tasks(GArray *tasks, const char *path, guint file, GError **error)
{
    g_autoptr(GArray) extents = g_array_new(FALSE, FALSE, sizeof(PfPiece));

    if (!pf_split_file(path, extents, error))
        return FALSE;
    for (guint i = 0; i < extents->len; i++) {
        Task task = {
            .extent = g_array_index(extents, PfPiece, i),
            .place = {.file = file, .path = path, .ends_file = i + 1 == extents->len},
        };

        g_array_append_val(tasks, task);
    }
    return TRUE;
}

/* A failure waits in its task until the pieces before it are joined, since they may fail first. */
static gboolean parse_piece(size_t index, gpointer data, G_GNUC_UNUSED GError **error)
{
    const Batch *batch = data;
    Task *task = &batch->tasks[index];
    g_autoptr(PfLines) lines = pf_lines_open_piece(&task->extent, &task->failure);

    if (lines == NULL)
        return TRUE;
    task->state = g_malloc0(batch->reader->state_size);
    if (batch->reader->parse(task->state, lines, batch->data, &task->failure))
        pf_lines_finish(lines, &task->failure);
    else
        pf_lines_blame(lines, &task->failure);
    task->place.line_count = pf_lines_count(lines);
    return TRUE;
}

static gboolean join_pieces(const Batch *batch, size_t *lines_before, GError **error)
{
    for (Task *task = batch->tasks; task < batch->tasks + batch->count; task++) {
        if (task->failure != NULL) {
            g_propagate_error(error, g_steal_pointer(&task->failure));
            return FALSE;
        }
        task->place.lines_before = *lines_before;
        *lines_before = task->place.ends_file ? 0 : *lines_before + task->place.line_count;
        if (!batch->reader->join(task->state, &task->place, batch->data, error))
            return FALSE;
    }
    return TRUE;
}

static void clear_batch(Batch *batch)
{
    for (Task *task = batch->tasks; task < batch->tasks + batch->count; task++) {
        if (task->state != NULL)
            batch->reader->clear(task->state);
        g_free(task->state);
        g_clear_error(&task->failure);
    }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Batch, clear_batch)

static gboolean run_tasks(GArray *tasks, const PfPieceReader *reader, gpointer data, GError **error)
{
    size_t batch_size =
        reader->keeps_all ? tasks->len : (size_t)PIECES_PER_THREAD * pf_parallel_threads();
    size_t lines_before = 0;

    for (size_t first = 0; first < tasks->len; first += batch_size) {
        g_auto(Batch) batch = {
            .reader = reader,
            .data = data,
            .tasks = &g_array_index(tasks, Task, first),
            .count = MIN(batch_size, tasks->len - first),
        };

        pf_parallel_for(batch.count, parse_piece, &batch, NULL);
        if (!join_pieces(&batch, &lines_before, error))
            return FALSE;
    }
    return TRUE;
}

gboolean pf_read_files_in_pieces(const GPtrArray *files, const PfPieceReader *reader, gpointer data,
                                 GError **error)
{
    g_autoptr(GArray) tasks = g_array_new(FALSE, FALSE, sizeof(Task));

    for (guint i = 0; i < files->len; i++) {
        if (!add_tasks(tasks, ((const PfFile *)files->pdata[i])->path, i, error))
            return FALSE;
    }
    return run_tasks(tasks, reader, data, error);
}

gboolean pf_read_in_pieces(const char *path, const PfPieceReader *reader, gpointer data,
                           GError **error)
{
    g_autoptr(GArray) tasks = g_array_new(FALSE, FALSE, sizeof(Task));

    return add_tasks(tasks, path, 0, error) && run_tasks(tasks, reader, data, error);
}
