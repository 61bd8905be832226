#include "kinds/calltree/analysis/newcomers.h"

#include "kinds/calltree/analysis/watch.h"

#include <math.h>

/* A new path is new work, not moved work, if the run grew by this share of the path's value. */
#define LEAST_GROWTH 0.5

/* A path that takes the place of another is told if it is so many times as large. */
#define LEAST_RATIO_TO_REPLACED 1.15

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

static gboolean tell_new_work(PfSource *source, const PfCallDifferences *differences)
{
    const PfCheck *largest = NULL;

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
    if (largest == NULL || !(untold_growth(source) >= LEAST_GROWTH * largest->watched->value))
        return FALSE;
    pf_source_unjudged(source,
                       "%s now takes %s, but nothing or next to nothing in %s; if it belongs "
                       "there, renew the reference",
                       pf_check_shown_subject(largest),
                       pf_quantity(largest->watched->value, largest->unit).text,
                       differences->against);
    return TRUE;
}

/* Returns: the earlier value of what the new @path has replaced: its former self, or else the
 * vanished paths beside it; 0 if those took less than it did itself. It may also have taken over
 * from its caller. */
static double replaced_work(const PfCallDifferences *differences, const PfPathDifference *path)
{
    const PfPathDifference *caller = &differences->paths[path->parent];
    double replaced = path->former != NULL ? path->former->inclusive_before : 0;

    for (guint i = 1; path->former == NULL && i < differences->count; i++) {
        const PfPathDifference *other = &differences->paths[i];

        if (other->parent == path->parent && !other->is_there && other->successor == NULL)
            replaced += fmax(other->inclusive_before, 0);
    }

    double own = path->former == NULL ? fmax(path->inclusive_before, 0) : 0;
    return replaced > own ? replaced + own + fmax(caller->before - caller->after, 0) : 0;
}

/* A gain elsewhere keeps such a rise out of the total. */
static void tell_slower_successor(PfSource *source, const PfCallDifferences *differences)
{
    const PfCheck *run = pf_whole_run_check(source);
    const PfCheck *worst = NULL;
    double worst_ratio = LEAST_RATIO_TO_REPLACED;

    if (run != NULL && run->is_told && run->change > 0)
        return;
    for (guint i = 1; i < differences->count; i++) {
        const PfPathDifference *path = &differences->paths[i];
        if (path->blame != NULL || !has_no_reference(path->check))
            continue;

        double replaced = replaced_work(differences, path);
        if (replaced > 0 && path->check->watched->value >= worst_ratio * replaced) {
            worst = path->check;
            worst_ratio = worst->watched->value / replaced;
        }
    }
    if (worst != NULL)
        pf_source_unjudged(source,
                           "%s is new and takes %s, where the work that it replaces took %s in %s; "
                           "if that was meant, renew the reference",
                           pf_check_shown_subject(worst),
                           pf_quantity(worst->watched->value, worst->unit).text,
                           pf_quantity(worst->watched->value / worst_ratio, worst->unit).text,
                           differences->against);
}

void pf_tell_newcomer(PfSource *source, const PfCallDifferences *differences)
{
    if (differences->check == NULL)
        return;
    if (!differences->is_complete || !tell_new_work(source, differences))
        tell_slower_successor(source, differences);
}
