#include "pipeline/lost_history.h"

#include "base/words.h"
#include "pipeline/receipt.h"
#include "stats/levels.h"

#include <string.h>

/* A history whose last run is older may be a copy that is put back every night. */
#define LONGEST_PAUSE_DAYS 14

static const char *name_of_history(const PfJob *job)
{
    return pf_base_name(pf_settings_text(job->report, "history"));
}

/* Returns: (nullable): why the history forgets its nights, in the job's arena. */
static const char *find_forgetfulness(const PfJob *job, PfHistory *history, const PfReceipt *last)
{
    g_autoptr(GString) typed = g_string_new(NULL);

    pf_settings_append_typed(job->report, "history", typed);
    if (strstr(typed->str, "${date}") != NULL)
        return "its history is a new file every night, and so judges nothing; take ${date} out of "
               "\"history\"";
    if (last->date == NULL || pf_history_had_run(history, last->date, last->label))
        return NULL;
    return pf_arena_printf(job->arena,
                           "its history has lost the run of %s; unless you started afresh, keep %s "
                           "where it lasts from night to night",
                           last->date, name_of_history(job));
}

/* On a machine that is wiped after each run, only the user can tell that the history stands still.
 * Returns: (nullable): what to tell them, in @arena. */
static const char *find_doubt(const PfJob *job, PfHistory *history, PfArena *arena)
{
    PfEarlierRuns earlier = pf_history_earlier_runs(history);
    g_autofree char *long_ago = pf_job_days_ago(job, LONGEST_PAUSE_DAYS);

    if (earlier.count + 1 < PF_LEAST_RUNS)
        return pf_arena_printf(arena,
                               "this is run %zu in %s, which judges from run %d on; if that number "
                               "does not grow, keep the file where it lasts from night to night",
                               earlier.count + 1, name_of_history(job), PF_LEAST_RUNS);
    if (strcmp(earlier.last_date, long_ago) < 0)
        return pf_arena_printf(arena,
                               "the last run in %s is of %s; if the job has run since, keep the "
                               "file where it lasts from night to night",
                               name_of_history(job), earlier.last_date);
    return NULL;
}

static void mark_sources(const PfReport *report, const char *reason)
{
    const PfSettings *section = NULL;

    for (guint i = 0; i < report->sources->len; i++) {
        PfSource *source = report->sources->pdata[i];

        if (!source->is_only_baseline && source->settings != section)
            pf_source_unjudged(source, "%s", reason);
        section = source->settings;
    }
}

void pf_check_history_lasts(const PfJob *job, PfHistory *history, const PfReport *report)
{
    PfReceipt last = pf_receipt_read(job);
    const char *reason = find_forgetfulness(job, history, &last);

    if (reason != NULL) {
        mark_sources(report, reason);
    } else if (last.date == NULL && pf_history_has_tonight(history) && pf_job_is_live(job)) {
        const char *doubt = find_doubt(job, history, report->document->arena);

        /* Nothing is known to be amiss, so it is one warning, which -q leaves out. */
        if (doubt != NULL && report->sources->len > 0)
            pf_source_warn(report->sources->pdata[0], "%s", doubt);
    }
}
