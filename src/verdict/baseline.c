#include "verdict/baseline.h"

#include "stats/comparison.h"
#include "verdict/culprit.h"

#include <math.h>
#include <string.h>

/* The chance that any series of an unchanged report passes for a regression. */
#define FALSE_ALARM_RATE 0.015

/* "No change" is said only if the interval rules out a change of this many percent, or twice the
 * threshold if that is more. */
#define LARGEST_UNSEEN_CHANGE 15

static guint hash_series(gconstpointer pointer)
{
    const PfWatched *series = pointer;

    return g_str_hash(series->subject) * 31 + g_str_hash(series->context) * 7 +
           g_str_hash(series->metric);
}

static gboolean is_same_series(gconstpointer a, gconstpointer b)
{
    const PfWatched *left = a;
    const PfWatched *right = b;

    return strcmp(left->subject, right->subject) == 0 &&
           strcmp(left->context, right->context) == 0 && strcmp(left->metric, right->metric) == 0;
}

static GHashTable *index_series(const GPtrArray *list)
{
    GHashTable *index = g_hash_table_new(hash_series, is_same_series);

    for (guint i = 0; i < list->len; i++)
        g_hash_table_add(index, list->pdata[i]);
    return index;
}

size_t pf_count_watched(const PfSource *source)
{
    size_t count = 0;

    for (guint i = 0; i < source->watched->len; i++)
        count += pf_source_watches(source, source->watched->pdata[i]);
    return count;
}

/* Returns: FALSE if the series has no replicate, or one that has no logarithm. */
static gboolean gather_runs(const PfWatched *series, PfRuns *runs)
{
    for (guint i = 0; i < series->replicates->len; i++) {
        const PfReplicate *replicate = &g_array_index(series->replicates, PfReplicate, i);

        if (replicate->value <= series->origin)
            return FALSE;
        pf_runs_add(runs, replicate->value - series->origin, replicate->variance);
    }
    return runs->logs.count > 0;
}

static PfOutcome decide(const PfCheck *check, double p_value, const PfStrictness *strictness)
{
    gboolean is_large = fabs(check->change) >= strictness->threshold;
    gboolean is_worse = (check->change > 0) != check->watched->lower_is_worse;
    double widest = fmax(fabs(check->change_low), fabs(check->change_high));

    if (is_large && p_value < FALSE_ALARM_RATE / strictness->series_count)
        return is_worse ? PF_OUTCOME_REGRESSION : PF_OUTCOME_IMPROVEMENT;
    if (is_large || widest > fmax(LARGEST_UNSEEN_CHANGE, 2 * strictness->threshold))
        return PF_OUTCOME_NOT_ENOUGH_DATA;
    return PF_OUTCOME_NO_CHANGE;
}

static void compare(PfCheck *check, const PfWatched *before, const PfStrictness *strictness)
{
    const PfWatched *after = check->watched;
    PfRuns runs_before = {0};
    PfRuns runs_after = {0};

    check->before = before->value;
    if (isnan(after->value)) {
        if (after->must_persist && !isnan(before->value))
            check->outcome = PF_OUTCOME_NO_DATA;
        return;
    }
    if (g_strcmp0(before->unit, after->unit) != 0) {
        check->before = NAN;
        return;
    }
    if (!gather_runs(before, &runs_before) || !gather_runs(after, &runs_after)) {
        if (before->value == after->value)
            check->outcome = PF_OUTCOME_NO_CHANGE;
        return;
    }

    PfComparison comparison = pf_compare_runs(&runs_before, &runs_after);
    check->before = comparison.before + before->origin;
    check->after = comparison.after + after->origin;
    check->change = 100 * (comparison.ratio - 1);
    check->change_low = 100 * (comparison.low - 1);
    check->change_high = 100 * (comparison.high - 1);
    check->outcome = decide(check, comparison.p_value, strictness);
    if (check->outcome != PF_OUTCOME_NO_CHANGE)
        pf_blame(check, before->parts, before->part_count);
}

void pf_baseline_judge(const PfSource *source, const PfStrictness *strictness, PfArena *arena,
                       GPtrArray *checks)
{
    const GPtrArray *reference =
        source->baseline != NULL ? source->baseline->watched : source->earlier_watched;
    const char *against = source->baseline != NULL ? source->baseline->name : "earlier runs";
    g_autoptr(GHashTable) before = index_series(reference);
    g_autoptr(GHashTable) after = index_series(source->watched);

    for (guint i = 0; i < source->watched->len; i++) {
        const PfWatched *series = source->watched->pdata[i];
        if (!pf_source_watches(source, series))
            continue;

        PfCheck *check = pf_check_new(arena, checks, PF_AGAINST_BASELINE, source, series);
        const PfWatched *counterpart = g_hash_table_lookup(before, series);
        check->against = against;
        check->after = series->value;
        if (counterpart != NULL)
            compare(check, counterpart, strictness);
    }

    for (guint i = 0; i < reference->len; i++) {
        const PfWatched *series = reference->pdata[i];
        if (!series->must_persist || isnan(series->value) || g_hash_table_contains(after, series) ||
            !pf_source_watches(source, series))
            continue;

        PfCheck *check = pf_check_new(arena, checks, PF_AGAINST_BASELINE, source, series);
        check->against = against;
        check->before = series->value;
        check->outcome = PF_OUTCOME_NO_DATA;
    }
}
