#include "kinds/calltree/analysis/newcomers.h"

#include "kinds/calltree/analysis/watch.h"

#include <math.h>

/* A new path is new work, not moved work, if the run grew by this share of the path's value. */
#define LEAST_GROWTH 0.5

/* Returns: how much of the run may be new work; 0 if a finding tells of that. No total betrays new
 * work in a profile of fixed length, where it only lowers the other shares. */
static double untold_growth(const PfSource *source)
{
    if (pf_call_analysis_of(source)->compares_shares)
        return INFINITY;

    const PfCheck *check = pf_whole_run_check(source);
    return check != NULL && !check->is_told ? check->after - check->before : 0;
}

static gboolean has_no_reference(const PfCheck *check)
{
    return check != NULL && isnan(check->before) && check->watched->value > 0;
}

/* Of two that are as large, the later is the callee, which tells more. */
static const PfCheck *larger(const PfCheck *largest, const PfCheck *other)
{
    return largest == NULL || other->watched->value >= largest->watched->value ? other : largest;
}

void pf_tell_newcomer(PfSource *source, const PfCallDifferences *differences)
{
    const PfCheck *largest = NULL;
    if (differences->check == NULL || !differences->is_complete)
        return;

    for (guint i = 1; i < differences->count; i++) {
        const PfPathDifference *path = &differences->paths[i];

        if (has_no_reference(path->check) && path->former == NULL && path->blame == NULL)
            largest = larger(largest, path->check);
    }
    for (guint i = 0; i < source->watched->len; i++) {
        const PfWatched *watched = source->watched->pdata[i];

        if (pf_is_function_series(watched) && has_no_reference(watched->check))
            largest = larger(largest, watched->check);
    }
    if (largest != NULL && untold_growth(source) >= LEAST_GROWTH * largest->watched->value)
        pf_source_unjudged(source,
                           "%s now takes %s, but nothing or next to nothing in %s; if it belongs "
                           "there, renew the reference",
                           pf_check_shown_subject(largest),
                           pf_quantity(largest->watched->value, largest->unit).text,
                           differences->against);
}
