#include "pipeline/history_stage.h"

#include "verdict/baseline.h"

/* A part of a split source that stops turning up is a benchmark that gave no data. */
static void check_for_lost_parts(PfHistory *history, PfReport *report)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    const PfSettings *section = NULL;

    for (guint i = 0; i < report->sources->len; i++)
        g_hash_table_add(names, (gpointer)((const PfSource *)report->sources->pdata[i])->name);
    for (guint i = 0; i < report->sources->len; i++) {
        const PfSource *source = report->sources->pdata[i];
        if (source->split_value == NULL || source->settings == section)
            continue;
        section = source->settings;

        g_autoptr(GPtrArray) known = pf_history_known_parts(history, section);
        for (guint j = 0; j < known->len; j++) {
            if (!g_hash_table_contains(names, known->pdata[j]))
                pf_check_lost_source(report->document->arena, report->checks, PF_AGAINST_HISTORY,
                                     source, known->pdata[j]);
        }
    }
}

PfHistory *pf_judge_history(const PfJob *job, PfReport *report, GError **error)
{
    g_autofree char *job_path = g_canonicalize_filename(job->file_name, NULL);
    PfNight night = {
        .job = job_path,
        .date = job->date,
        .label = job->label != NULL ? job->label : "",
        .skips_recording = job->skips_recording,
    };
    g_autoptr(PfHistory) history =
        pf_history_open(pf_settings_text(job->report, "history"), &night, error);
    size_t series_count = 0;

    for (guint i = 0; i < report->sources->len; i++)
        series_count += pf_count_watched(report->sources->pdata[i]);
    for (guint i = 0; history != NULL && i < report->sources->len; i++) {
        PfSource *source = report->sources->pdata[i];
        PfHistoryRules rules = {
            .threshold = pf_job_threshold(job, source),
            .series_count = series_count,
        };

        if (source->failure == NULL &&
            !pf_history_judge(history, source, &rules, report->document->arena, report->checks,
                              error))
            return NULL;
    }
    if (history != NULL)
        check_for_lost_parts(history, report);
    return g_steal_pointer(&history);
}
