#include "formats/caliper/profile_files.h"

#include "base/error.h"
#include "base/parallel.h"
#include "formats/caliper/cali_reader.h"
#include "formats/caliper/json_split_reader.h"
#include "io/input.h"
#include "kinds/calltree/collection.h"

#include <string.h>

#define SNIFFED_BYTES 256

/* So many processes are read at a time, and then merged. */
#define RANK_BATCH 64U

typedef struct {
    const PfFile *file;
    char *id;
    PfRecorder *recorder; /* (nullable) */
    PfCallRun *run;       /* (nullable) */
    gboolean is_foreign, is_json;
} Task;

typedef struct {
    PfLoader *loader;
    GArray *tasks; /* Task */
    guint first;   /* the task that index 0 stands for */
    gboolean wants_spot;
} Batch;

static void clear_task(gpointer pointer)
{
    Task *task = pointer;

    g_free(task->id);
    pf_recorder_free(task->recorder);
    pf_call_run_free(task->run);
}

static Task *task_at(const Batch *batch, size_t index)
{
    return &g_array_index(batch->tasks, Task, batch->first + index);
}

static GArray *new_tasks(const GPtrArray *files)
{
    GArray *tasks = g_array_new(FALSE, TRUE, sizeof(Task));
    g_autofree char **ids = pf_name_runs(files);

    g_array_set_clear_func(tasks, clear_task);
    for (guint i = 0; i < files->len; i++) {
        Task task = {.file = files->pdata[i], .id = ids[i]};

        g_array_append_val(tasks, task);
    }
    return tasks;
}

static gboolean record_file(const Batch *batch, Task *task, guint fallback_rank, GError **error)
{
    const char *path = task->file->path;
    g_autoptr(GString) head = pf_read_head(path, SNIFFED_BYTES, error);
    if (head == NULL)
        return FALSE;

    task->is_json = pf_head_opening(head) == '{';
    task->recorder = pf_recorder_new(&batch->loader->options);
    if (task->is_json ? !pf_json_split_read(task->recorder, path, error)
                      : !pf_cali_read(task->recorder, path, error))
        return FALSE;
    pf_recorder_close(task->recorder, fallback_rank);

    const PfCallRun *run = pf_recorder_run(task->recorder);
    task->is_foreign = batch->wants_spot && pf_call_run_metadata(run, "spot.metrics") == NULL;
    return task->is_foreign || pf_call_builder_has_tree(pf_recorder_builder(task->recorder)) ||
           pf_fail(error, "%s: no record has both a call path and a metric", path);
}

/* A .cali file ends with its metadata, and has no other sign of being whole. */
static void warn_of_missing_metadata(PfSource *source, const PfCallRun *run, const Task *task)
{
    if (run->metadata->len == 0 && !task->is_json)
        pf_source_warn(source, "%s has no metadata; it may have been cut short", task->file->path);
}

static gboolean read_run(size_t index, gpointer data, GError **error)
{
    const Batch *batch = data;
    Task *task = task_at(batch, index);

    if (!pf_selection_wants(batch->loader->selection, task->id))
        return TRUE;
    if (!record_file(batch, task, 0, error))
        return FALSE;
    if (!task->is_foreign) {
        task->run = pf_recorder_finish(task->recorder);
        task->run->id = pf_arena_copy(task->run->arena, task->id);
        task->run->file = task->file;
        pf_selection_mark_found(batch->loader->selection, task->id);
    }
    g_clear_pointer(&task->recorder, pf_recorder_free);
    return TRUE;
}

static void leave_out(PfSource *source, const Task *task)
{
    guint index = 0;

    if (task->is_foreign)
        pf_source_warn(source, "%s is left out: it has no spot.metrics, so it is no Spot run",
                       task->file->path);
    if (g_ptr_array_find(source->files, task->file, &index))
        pf_source_skip_file(source, index, NULL);
}

gboolean pf_read_runs(PfLoader *loader, const GPtrArray *files, gboolean wants_spot, GError **error)
{
    g_autoptr(GArray) tasks = new_tasks(files);
    Batch batch = {loader, tasks, 0, wants_spot};

    if (tasks->len == 0)
        return TRUE;
    if (!pf_parallel_for(tasks->len, read_run, &batch, error))
        return FALSE;

    for (guint i = 0; i < tasks->len; i++) {
        Task *task = task_at(&batch, i);

        if (task->run == NULL) {
            leave_out(loader->source, task);
            continue;
        }
        warn_of_missing_metadata(loader->source, task->run, task);
        pf_loader_keep(loader, g_steal_pointer(&task->run));
    }
    return TRUE;
}

static gboolean read_rank(size_t index, gpointer data, GError **error)
{
    const Batch *batch = data;

    return record_file(batch, task_at(batch, index), batch->first + index, error);
}

static int compare_ids(gconstpointer a, gconstpointer b)
{
    return strcmp(((const Task *)a)->id, ((const Task *)b)->id);
}

gboolean pf_read_ranks(PfLoader *loader, const GPtrArray *files, GError **error)
{
    g_autoptr(GArray) tasks = new_tasks(files);
    g_autoptr(PfRecorder) whole = NULL;
    Batch batch = {loader, tasks};

    g_array_sort(tasks, compare_ids);
    for (; batch.first < tasks->len; batch.first += RANK_BATCH) {
        guint count = MIN(RANK_BATCH, tasks->len - batch.first);

        if (!pf_parallel_for(count, read_rank, &batch, error))
            return FALSE;
        for (guint i = 0; i < count; i++) {
            Task *task = task_at(&batch, i);
            g_autoptr(PfRecorder) process = g_steal_pointer(&task->recorder);

            warn_of_missing_metadata(loader->source, pf_recorder_run(process), task);
            if (whole == NULL) {
                whole = g_steal_pointer(&process);
            } else if (!pf_call_builder_merge(pf_recorder_builder(whole),
                                              pf_recorder_builder(process), error)) {
                return pf_blame_file(task->file->path, error);
            }
        }
    }

    PfCallRun *run = pf_recorder_finish(whole);
    run->id = "all";
    pf_loader_keep(loader, run);
    return TRUE;
}
