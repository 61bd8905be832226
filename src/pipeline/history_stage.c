#include "pipeline/history_stage.h"

#include "pipeline/pairing.h"
#include "pipeline/receipt.h"
#include "stats/levels.h"
#include "verdict/baseline.h"

#include <string.h>

/* A part of a split source that stops turning up is a benchmark that gave no data. */
static void check_for_lost_parts(PfHistory *history, PfReport *report)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    const PfSettings *section = NULL;

    for (guint i = 0; i < report->sources->len; i++)
        g_hash_table_add(names, (gpointer)((const PfSource *)report->sources->pdata[i])->name);
    for (guint i = 0; i < report->sources->len; i++) {
        PfSource *source = report->sources->pdata[i];
        if (source->split_value == NULL || source->settings == section || source->is_only_baseline)
            continue;
        section = source->settings;

        g_autoptr(GPtrArray) known = pf_history_known_parts(history, section);
        if (known->len == 0 && pf_history_split_runs(history, section) >= PF_LEAST_RUNS)
            pf_source_unjudged(
                source,
                "the parts of %s have other names every night, and so are never judged; "
                "make `split-by` give names that last",
                section->name);
        for (guint j = 0; j < known->len; j++) {
            if (!g_hash_table_contains(names, known->pdata[j]))
                pf_check_lost_source(report->document->arena, report->checks, PF_AGAINST_HISTORY,
                                     source, known->pdata[j]);
        }
    }
}

/* The result lasts as long as @job. */
static PfNight night_of(const PfJob *job)
{
    return (PfNight){
        .job = pf_arena_own(job->arena, g_canonicalize_filename(job->file_name, NULL), g_free),
        .date = job->date,
        .label = job->label != NULL ? job->label : "",
        .skips_recording = job->skips_recording,
    };
}

GPtrArray *pf_sort_out_inputs(const PfJob *job, const GPtrArray *sources)
{
    const char *path = pf_settings_text(job->report, "history");
    GPtrArray *inputs = g_ptr_array_new();
    if (path == NULL)
        return inputs;

    /* The history is not kept from other jobs while this one reads its files. If it cannot be
     * opened, that is told when it is needed. */
    g_autoptr(PfDatabase) database = pf_database_open(path, PF_DATABASE_READ, NULL);
    PfNight night = night_of(job);
    for (guint i = 0; i < sources->len; i++) {
        PfSource *source = sources->pdata[i];

        if (source->failure == NULL && !pf_is_only_baseline(job, source))
            g_ptr_array_add(inputs, pf_inputs_sort_out(database, &night, source));
    }
    return inputs;
}

void pf_keep_inputs(PfHistory *history, const GPtrArray *inputs)
{
    for (guint i = 0; history != NULL && i < inputs->len; i++)
        pf_history_keep_inputs(history, inputs->pdata[i]);
}

/* Returns: (nullable): why the history forgets its nights, in the job's arena. */
static const char *find_forgetfulness(const PfJob *job, PfHistory *history)
{
    g_autoptr(GString) typed = g_string_new(NULL);

    pf_settings_append_typed(job->report, "history", typed);
    if (strstr(typed->str, "${date}") != NULL)
        return "its history is a new file every night, and so judges nothing; take ${date} out of "
               "`history`";

    PfReceipt last = pf_receipt_read(job);
    if (last.date == NULL || pf_history_had_run(history, last.date, last.label))
        return NULL;
    return pf_arena_printf(job->arena,
                           "its history has lost the run of %s; unless you started afresh, keep %s "
                           "where it lasts from night to night",
                           last.date, pf_base_name(pf_settings_text(job->report, "history")));
}

static void check_history_lasts(const PfJob *job, PfHistory *history, const PfReport *report)
{
    const char *reason = find_forgetfulness(job, history);
    const PfSettings *section = NULL;

    for (guint i = 0; reason != NULL && i < report->sources->len; i++) {
        PfSource *source = report->sources->pdata[i];

        if (!source->is_only_baseline && source->settings != section)
            pf_source_unjudged(source, "%s", reason);
        section = source->settings;
    }
}

PfHistory *pf_judge_history(const PfJob *job, PfReport *report, GError **error)
{
    PfArena *arena = report->document->arena;
    PfNight night = night_of(job);
    g_autoptr(PfHistory) history =
        pf_history_open(pf_settings_text(job->report, "history"), &night, error);
    if (history == NULL)
        return NULL;

    size_t series_count = 0;
    for (guint i = 0; i < report->sources->len; i++)
        series_count += pf_count_watched(report->sources->pdata[i]);
    for (guint i = 0; i < report->sources->len; i++) {
        PfSource *source = report->sources->pdata[i];
        PfHistoryRules rules = {.threshold = pf_job_threshold(job, source),
                                .series_count = series_count};

        if (!pf_history_judge(history, source, &rules, arena, report->checks, error))
            return NULL;
    }
    check_for_lost_parts(history, report);
    check_history_lasts(job, history, report);
    pf_history_add_notices(history, report->sources, report->notices, arena);
    return g_steal_pointer(&history);
}
