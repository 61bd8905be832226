#include "pipeline/history_stage.h"

#include "pipeline/lost_history.h"
#include "pipeline/pairing.h"
#include "stats/levels.h"
#include "verdict/baseline.h"
#include "verdict/shortfall.h"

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
                "make \"split-by\" give names that last",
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

static gboolean lacks_work_for_good(const PfSource *source)
{
    gboolean is_accepted = FALSE;

    for (guint i = 0; i < source->checks->len; i++) {
        const PfCheck *check = source->checks->pdata[i];
        if (check->reference != PF_AGAINST_HISTORY || !pf_check_misses_data(check))
            continue;

        gboolean is_meant = check->outcome == PF_OUTCOME_ACCEPTED;
        if (is_meant ? pf_settings_has(check->acceptance, "until")
                     : pf_check_shows_short_runs(check))
            return FALSE;
        is_accepted |= is_meant;
    }
    return is_accepted;
}

void pf_keep_accepted_shortfalls(PfHistory *history, const PfReport *report)
{
    for (guint i = 0; i < report->sources->len; i++) {
        if (lacks_work_for_good(report->sources->pdata[i]))
            pf_history_accept_short_run(history, report->sources->pdata[i]);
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
    pf_check_history_lasts(job, history, report);
    pf_history_add_notices(history, report->sources, report->notices, arena);
    return g_steal_pointer(&history);
}
