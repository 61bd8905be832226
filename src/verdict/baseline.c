#include "verdict/baseline.h"

#include "report/kind.h"
#include "stats/comparison.h"
#include "stats/median.h"
#include "verdict/culprit.h"

#include <math.h>

/* The chance that any series of an unchanged report passes for a regression. */
#define FALSE_ALARM_RATE 0.005

/* "No change" is said only if the interval rules out a change of this many percent, or twice the
 * threshold if that is more. */
#define LARGEST_UNSEEN_CHANGE 15

#define CLOSE_SHARE_OF_MARGIN 0.2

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

/* Returns: (transfer full): for each metric, a GArray of the pf_run_variance of its series. */
static GHashTable *collect_run_variances(const PfSource *source, GHashTable *counterparts)
{
    GHashTable *by_metric =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref);

    for (guint i = 0; i < source->watched->len; i++) {
        const PfWatched *after = source->watched->pdata[i];
        const PfWatched *before = g_hash_table_lookup(counterparts, after);
        PfRuns runs_before = {0};
        PfRuns runs_after = {0};
        if (before == NULL || !pf_source_watches(source, after) ||
            !gather_runs(before, &runs_before) || !gather_runs(after, &runs_after))
            continue;

        double variance = pf_run_variance(&runs_before, &runs_after);
        if (!g_hash_table_contains(by_metric, after->metric))
            g_hash_table_insert(by_metric, (gpointer)after->metric,
                                g_array_new(FALSE, FALSE, sizeof(double)));
        if (!isnan(variance))
            g_array_append_val((GArray *)g_hash_table_lookup(by_metric, after->metric), variance);
    }
    return by_metric;
}

/* Leaves the median as the only value, so that it is worked out once. */
static double usual_run_variance(GHashTable *run_variances, const char *metric)
{
    GArray *variances = g_hash_table_lookup(run_variances, metric);
    double median = pf_median((double *)variances->data, variances->len);

    g_array_set_size(variances, 1);
    g_array_index(variances, double, 0) = median;
    return median;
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

/* The kind's section shows each side's own figure, such as a percentile of all frames. Where those
 * are all but the means of the runs, they are quoted, so that the two do not differ by a digit. */
static void quote_own_figures(PfComparison *comparison, double before, double after)
{
    double slack = log(comparison->high / comparison->ratio) * CLOSE_SHARE_OF_MARGIN;
    double shift = after / before / comparison->ratio;

    if (fabs(log(before / comparison->before)) < slack &&
        fabs(log(after / comparison->after)) < slack)
        *comparison = (PfComparison){before,
                                     after,
                                     after / before,
                                     comparison->low * shift,
                                     comparison->high * shift,
                                     comparison->p_value};
}

static void compare(PfCheck *check, const PfWatched *before, GHashTable *run_variances,
                    const PfStrictness *strictness)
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

    PfComparison comparison = pf_compare_runs(&runs_before, &runs_after,
                                              usual_run_variance(run_variances, after->metric));
    quote_own_figures(&comparison, before->value - before->origin, after->value - after->origin);
    check->before = comparison.before + before->origin;
    check->after = comparison.after + after->origin;
    check->change = 100 * (comparison.ratio - 1);
    check->change_low = 100 * (comparison.low - 1);
    check->change_high = 100 * (comparison.high - 1);
    check->outcome = decide(check, comparison.p_value, strictness);
    check->parts_before = before->parts;
    check->parts_before_count = before->part_count;
    if (check->outcome != PF_OUTCOME_NO_CHANGE)
        pf_blame(check, before->parts, before->part_count);
}

void pf_baseline_judge(const PfSource *source, const PfStrictness *strictness, PfArena *arena,
                       GPtrArray *checks)
{
    GPtrArray *reference =
        source->baseline != NULL ? source->baseline->watched : pf_arena_list(arena);
    if (source->baseline == NULL && source->earlier_nights > 0)
        source->format->kind->watch_nights((PfSource *)source, 1, source->earlier_nights,
                                           reference);

    const char *against = source->baseline != NULL ? source->baseline->name : "earlier runs";
    g_autoptr(GHashTable) before = pf_watched_index(reference);
    g_autoptr(GHashTable) after = pf_watched_index(source->watched);
    g_autoptr(GHashTable) run_variances = collect_run_variances(source, before);

    for (guint i = 0; i < source->watched->len; i++) {
        const PfWatched *series = source->watched->pdata[i];
        if (!pf_source_watches(source, series))
            continue;

        PfCheck *check = pf_check_new(arena, checks, PF_AGAINST_BASELINE, source, series);
        const PfWatched *counterpart = g_hash_table_lookup(before, series);
        check->against = against;
        check->after = series->value;
        if (counterpart != NULL)
            compare(check, counterpart, run_variances, strictness);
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
