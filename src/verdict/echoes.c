#include "verdict/echoes.h"

#include <math.h>

/* Two references tell one change if its two sizes are within this share of the larger. */
#define SAME_CHANGE 0.25

static gboolean tell_same_change(const PfCheck *a, const PfCheck *b)
{
    double first = a->after - a->before;
    double second = b->after - b->before;

    return fabs(first - second) <= SAME_CHANGE * fmax(fabs(first), fabs(second));
}

/* The baseline speaks where it can, so that a source's figures share one reference. */
static gboolean does_history_speak(const PfCheck *history, const PfCheck *baseline)
{
    if (history->is_told != baseline->is_told)
        return history->is_told;
    if (!history->is_told)
        return isnan(baseline->before) && !isnan(history->before);
    if (history->outcome == baseline->outcome && tell_same_change(history, baseline))
        return FALSE;
    return pf_check_order(history, baseline) < 0;
}

static void choose_between(PfCheck *history, PfCheck *baseline)
{
    PfCheck *chosen = does_history_speak(history, baseline) ? history : baseline;
    PfCheck *other = chosen == history ? baseline : history;

    ((PfWatched *)chosen->watched)->check = chosen;
    other->is_echo = chosen->outcome != PF_OUTCOME_NO_CHANGE && tell_same_change(chosen, other);
}

void pf_choose_series_checks(const GPtrArray *checks)
{
    for (guint i = 0; i < checks->len; i++) {
        PfCheck *check = checks->pdata[i];

        check->is_echo = FALSE;
        if (pf_check_is_of_series(check))
            ((PfWatched *)check->watched)->check = NULL;
    }
    for (guint i = 0; i < checks->len; i++) {
        PfCheck *check = checks->pdata[i];
        if (!pf_check_is_of_series(check))
            continue;

        PfCheck *other = (PfCheck *)check->watched->check;
        if (other == NULL)
            ((PfWatched *)check->watched)->check = check;
        else if (check->reference == PF_AGAINST_HISTORY)
            choose_between(check, other);
        else
            choose_between(other, check);
    }
}
