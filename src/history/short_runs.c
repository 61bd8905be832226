#include "history/short_runs.h"

#include "verdict/shortfall.h"

#include <math.h>

/* With fewer, only a plain failure is told. */
#define LEAST_RUNS_FOR_SUSPECT 3

/* Fills @counts from the last runs that were not short. Returns: how many there are. */
static size_t list_usual_counts(const PfWindow *window, const PfRecord *record,
                                double counts[PF_USUAL_NIGHTS])
{
    const char *since = pf_settings_text(window->source->settings, "since");
    size_t count = 0;

    for (size_t place = window->run_count - 1;
         count < PF_USUAL_NIGHTS && place-- > window->first_judged;) {
        if (isfinite(record->trend.values[place]) && window->runs[place].work == PF_WORK_WHOLE)
            counts[count++] = record->trend.values[place];
    }
    if (count == 0 && record->last_run != NULL && g_strcmp0(record->last_run->date, since) >= 0)
        counts[count++] = record->last_value;
    return count;
}

void pf_judge_counts(const PfWindow *window, GPtrArray *checks)
{
    g_autoptr(PfWorkJudge) judge = pf_work_judge_new(window->source, checks, 0);

    for (guint i = 0; i < window->records->list->len; i++) {
        const PfRecord *record = window->records->list->pdata[i];
        if (record->tonight == NULL || !record->tonight->counts_work ||
            !pf_source_watches(window->source, record->tonight))
            continue;

        double counts[PF_USUAL_NIGHTS];
        size_t count = list_usual_counts(window, record, counts);
        PfCheck *check = pf_check_new(window->records->arena, checks, PF_AGAINST_HISTORY,
                                      window->source, record->tonight);

        check->trend = &record->trend;
        if (!pf_judge_work(judge, check, counts, count) ||
            (check->outcome == PF_OUTCOME_SUSPECT && count < LEAST_RUNS_FOR_SUSPECT))
            g_ptr_array_set_size(checks, (gint)checks->len - 1);
        else if (pf_check_shows_short_runs(check))
            window->runs[window->run_count - 1].work = PF_WORK_SHORT;
    }
}
