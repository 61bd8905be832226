#include "pipeline/run.h"

#include "base/parallel.h"
#include "pipeline/history_stage.h"
#include "pipeline/idle_acceptances.h"
#include "pipeline/judge.h"
#include "pipeline/pairing.h"
#include "pipeline/plan.h"
#include "pipeline/receipt.h"
#include "pipeline/split.h"
#include "pipeline/stale_inputs.h"
#include "report/nights.h"
#include "stats/moments.h"
#include "verdict/page_one.h"

static GPtrArray *new_source_list(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)pf_source_free);
}

PfRun *pf_run_new(PfJob *job, GError **error)
{
    g_autoptr(PfRun) self = g_new0(PfRun, 1);

    self->job = job;
    self->wholes = new_source_list();
    self->printed = g_string_new(NULL);
    self->outputs = pf_outputs_new(job, error);
    if (self->outputs == NULL)
        return NULL;
    self->sources = pf_plan_sources(job, error);
    if (self->sources == NULL || !pf_check_baselines(job, self->sources, error))
        return NULL;
    return g_steal_pointer(&self);
}

void pf_run_free(PfRun *self)
{
    g_clear_pointer(&self->staging, pf_staging_free);
    g_clear_pointer(&self->outputs, pf_outputs_free);
    g_clear_pointer(&self->report.document, pf_document_free);
    g_clear_pointer(&self->sources, g_ptr_array_unref);
    g_ptr_array_unref(self->wholes);
    g_string_free(self->printed, TRUE);
    g_free(self);
}

static void run_stage(PfSource *source, gboolean (*stage)(PfSource *, GError **))
{
    g_autoptr(GError) failure = NULL;

    if (!stage(source, &failure))
        pf_source_fail(source, failure->message);
}

typedef struct {
    PfSource *source;
    gint64 bytes;
} QueuedSource;

typedef struct {
    PfOutputs *outputs;
    GArray *queue; /* QueuedSource */
} Reading;

static int compare_largest_first(gconstpointer a, gconstpointer b)
{
    return pf_order(((const QueuedSource *)b)->bytes, ((const QueuedSource *)a)->bytes);
}

/* Task 0 prepares the outputs, and each of the others reads a source. */
static gboolean read_or_prepare(size_t index, gpointer data, GError **error)
{
    const Reading *reading = data;

    if (index == 0)
        return pf_outputs_prepare(reading->outputs, error);

    PfSource *source = g_array_index(reading->queue, QueuedSource, index - 1).source;
    if (source->failure == NULL)
        run_stage(source, source->format->read);
    if (source->failure == NULL && source->format->kind->condense != NULL)
        run_stage(source, source->format->kind->condense);
    return TRUE;
}

/* The smallest source is read last, so that no thread waits long for another at the end. */
static gboolean read_sources(PfRun *self, GError **error)
{
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(QueuedSource));

    for (guint i = 0; i < self->sources->len; i++) {
        QueuedSource queued = {self->sources->pdata[i], pf_source_bytes(self->sources->pdata[i])};

        g_array_append_val(queue, queued);
    }
    g_array_sort(queue, compare_largest_first);
    return pf_parallel_for(queue->len + 1, read_or_prepare, &(Reading){self->outputs, queue},
                           error);
}

static gboolean analyse(size_t index, gpointer data, G_GNUC_UNUSED GError **error)
{
    const PfRun *self = data;
    PfSource *source = self->sources->pdata[index];

    source->is_only_baseline = pf_is_only_baseline(self->job, source);
    source->has_limits = self->job->limits->len > 0;
    source->has_reference = source->has_limits || pf_settings_has(source->settings, "baseline") ||
                            pf_settings_has(self->job->report, "history");
    if (source->failure == NULL)
        run_stage(source, source->format->kind->analyse);
    if (source->has_reference)
        pf_tell_of_piled_files(source);
    pf_watch_runs(source->arena, source->watched);
    pf_watched_settle(source->watched);
    return TRUE;
}

/* Returns: whether @whole was split, and its parts appended to @sources. */
static gboolean split_by_metadata(PfSource *whole, GPtrArray *sources)
{
    if (whole->failure != NULL || !pf_split_is_by_metadata(whole->settings))
        return FALSE;

    g_autoptr(GPtrArray) parts = new_source_list();
    g_autoptr(GError) failure = NULL;
    if (!whole->format->kind->split(whole, pf_settings_text(whole->settings, "split-by"), parts,
                                    &failure)) {
        pf_source_fail(whole, failure->message);
        return FALSE;
    }
    pf_split_pass_on_remarks(whole, parts->pdata[0]);
    for (guint i = 0; i < parts->len; i++)
        pf_check_age(parts->pdata[i]);
    g_ptr_array_extend_and_steal(sources, g_steal_pointer(&parts));
    return TRUE;
}

static void split_sources(PfRun *self)
{
    gsize count = 0;
    g_autofree gpointer *unsplit = g_ptr_array_steal(self->sources, &count);

    for (gsize i = 0; i < count; i++)
        g_ptr_array_add(split_by_metadata(unsplit[i], self->sources) ? self->wholes : self->sources,
                        unsplit[i]);
}

/* A file that the job names is an input even if its source failed before it was listed. */
static void protect_inputs(PfRun *self)
{
    pf_staging_protect(self->staging, self->job->file_name);
    for (guint i = 0; i < self->job->sources->len; i++) {
        g_autofree const char **paths = pf_settings_all(self->job->sources->pdata[i], "path");

        for (const char **path = paths; *path != NULL; path++)
            pf_staging_protect(self->staging, *path);
    }
    for (guint i = 0; i < self->sources->len; i++) {
        const GPtrArray *files = ((const PfSource *)self->sources->pdata[i])->files;

        for (guint j = 0; j < files->len; j++)
            pf_staging_protect(self->staging, ((const PfFile *)files->pdata[j])->path);
    }
}

/* SQLite would take an empty input, such as a log that has just been opened, for a new database. */
static gboolean check_history_path(const PfRun *self, GError **error)
{
    const char *path = pf_settings_text(self->job->report, "history");

    return path == NULL || !pf_staging_is_protected(self->staging, path) ||
           pf_settings_fail(self->job->report, "history", error,
                            "history: %s is an input of this job; keep the history elsewhere",
                            path);
}

static void start_report(PfRun *self)
{
    PfDocument *document =
        pf_document_new(pf_settings_text(self->job->report, "title"), self->job->date);

    self->report = (PfReport){
        .sources = self->sources,
        .checks = pf_arena_list(document->arena),
        .findings = pf_arena_list(document->arena),
        .errors = pf_arena_list(document->arena),
        .notices = pf_arena_list(document->arena),
        .has_reference = pf_job_has_reference(self->job),
        .commit_url = pf_settings_text(self->job->report, "commit-url"),
        .document = document,
    };
}

static void list_in_index(PfRun *self)
{
    g_autoptr(GError) failure = NULL;

    if (pf_outputs_write_index(self->outputs, &failure))
        return;
    g_ptr_array_add(
        self->report.errors,
        (gpointer)pf_arena_printf(self->report.document->arena,
                                  "%s (the report is written, but the index does not list it)",
                                  failure->message));
    self->report.status = PF_STATUS_ERROR;
}

/* A job that writes nothing has no history either. */
static gboolean judge_only(PfRun *self, GError **error)
{
    if (!read_sources(self, error))
        return FALSE;
    split_sources(self);
    pf_parallel_for(self->sources->len, analyse, self, NULL);
    start_report(self);
    pf_history_free(pf_judge(self->job, &self->report));
    pf_present_verdict_line(&self->report);
    return TRUE;
}

/* @history is nullable. */
static gboolean leave_receipt(const PfRun *self, const PfHistory *history, GError **error)
{
    if (history != NULL && pf_history_has_tonight(history))
        return pf_receipt_stage(self->job, NULL, NULL, self->staging, error);
    if (!pf_needs_freshness_check(self->job))
        return TRUE;

    g_autofree char *inputs = pf_digest_inputs(self->report.sources);
    g_auto(GStrv) idle = pf_count_idle_runs(self->job, &self->report);
    return pf_receipt_stage(self->job, inputs, idle, self->staging, error);
}

gboolean pf_run_execute(PfRun *self, GError **error)
{
    const PfJob *job = self->job;

    pf_job_hide_folder(job);
    if (job->output == NULL)
        return judge_only(self, error);
    self->staging = pf_staging_open(job->output, error);
    if (self->staging == NULL)
        return FALSE;
    protect_inputs(self);
    if (!check_history_path(self, error))
        return FALSE;

    g_autoptr(GPtrArray) inputs = pf_sort_out_inputs(job, self->sources);
    if (!read_sources(self, error))
        return FALSE;
    split_sources(self);
    pf_parallel_for(self->sources->len, analyse, self, NULL);

    start_report(self);
    g_autoptr(PfHistory) history = pf_judge(job, &self->report);
    pf_keep_inputs(history, inputs);
    if (pf_settings_has(job->report, "history"))
        pf_staging_protect(self->staging, pf_settings_text(job->report, "history"));

    if (!leave_receipt(self, history, error))
        return FALSE;

    /* Nothing is kept until every output has been written beside its target. */
    if (!pf_outputs_write(self->outputs, &self->report, self->staging, self->printed, error) ||
        !pf_staging_sync(self->staging, error) ||
        (history != NULL && !pf_history_commit(history, error)) ||
        !pf_staging_commit(self->staging, error))
        return FALSE;
    if (!job->skips_recording)
        list_in_index(self);
    return TRUE;
}
