#include "verdict/baseline.h"

#include "base/words.h"
#include "stats/comparison.h"
#include "stats/shift.h"
#include "verdict/blindness.h"
#include "verdict/by_night.h"
#include "verdict/culprit.h"
#include "verdict/lost_regions.h"
#include "verdict/shortfall.h"
#include "verdict/together.h"
#include "verdict/work.h"

#include <math.h>
#include <string.h>

/* A baseline may well be measured more often than each night is, so tonight's runs are missed
 * against it only if fewer than this are left. */
#define ENOUGH_RUNS 3

/* The metrics of a subject mostly move together, so beyond a few they add no false alarms. */
#define MOST_FURTHER_METRICS 10

/* Slow runs are no strays once they are two, and this share of all. */
#define LEAST_SLOW_SHARE (1.0 / 3)

typedef struct {
    PfSource *source;
    const PfStrictness *strictness;
    PfArena *arena;
    GPtrArray *checks;
    PfOtherSide other;
    GHashTable *run_variances; /* a metric -> GArray of double */

    /* What is to be said at the end */
    PfBlindness blindness;
    size_t missing;
    size_t most_runs_needed;
    const PfCounterpart *unconverted;
    const PfCheck *partly_slow;
    size_t slow_runs;
} Judge;

static gboolean is_judged(const PfSource *source, const PfWatched *series)
{
    return !series->counts_work && pf_source_watches(source, series);
}

size_t pf_count_watched(const PfSource *source)
{
    size_t count = 0;

    for (guint i = 0; i < source->watched->len; i++)
        count += is_judged(source, source->watched->pdata[i]);
    return count;
}

size_t pf_count_watched_subjects(const PfSource *source)
{
    g_autoptr(GHashTable) subjects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < source->watched->len; i++) {
        const PfWatched *series = source->watched->pdata[i];

        if (is_judged(source, series))
            g_hash_table_add(subjects, g_strconcat(series->subject, "\n", series->context, NULL));
    }
    size_t count = g_hash_table_size(subjects);
    return count + MIN(pf_count_watched(source) - count, MOST_FURTHER_METRICS);
}

static void collect_run_variances(const Judge *judge)
{
    for (guint i = 0; i < judge->other.counterparts->len; i++) {
        const PfWatched *series =
            ((const PfCounterpart *)judge->other.counterparts->pdata[i])->series;
        double variance = is_judged(judge->source, series) ? pf_series_run_variance(series) : NAN;
        if (isnan(variance))
            continue;

        if (!g_hash_table_contains(judge->run_variances, series->metric))
            g_hash_table_insert(judge->run_variances, (gpointer)series->metric,
                                g_array_new(FALSE, FALSE, sizeof(double)));
        g_array_append_val((GArray *)g_hash_table_lookup(judge->run_variances, series->metric),
                           variance);
    }
}

/* Leaves the result as the only value, so that it is worked out once. */
static double usual_run_variance(const Judge *judge, const char *metric)
{
    GArray *variances = g_hash_table_lookup(judge->run_variances, metric);
    if (variances == NULL)
        return NAN;

    double usual = pf_usual_run_variance((double *)variances->data, variances->len);
    g_array_set_size(variances, 1);
    g_array_index(variances, double, 0) = usual;
    return usual;
}

static PfCheck *add_check(const Judge *judge, const PfWatched *series,
                          const PfCounterpart *counterpart)
{
    PfCheck *check =
        pf_check_new(judge->arena, judge->checks, PF_AGAINST_BASELINE, judge->source, series);

    check->against = judge->other.name;
    if (counterpart == NULL)
        return check;
    check->before = counterpart->series->value;
    check->series_before = counterpart->series;
    if (counterpart->whole != NULL) {
        check->parts_before = counterpart->whole->parts;
        check->parts_before_count = counterpart->whole->part_count;
    }
    return check;
}

static void judge_count(const Judge *judge, PfWorkJudge *work, const PfWatched *series,
                        const PfCounterpart *counterpart)
{
    if (judge->source->baseline != NULL && pf_watched_counts_runs(series) &&
        series->value >= ENOUGH_RUNS)
        return;

    const GArray *runs = counterpart->series->replicates;
    g_autofree double *counts = g_new(double, runs->len);
    for (guint i = 0; i < runs->len; i++)
        counts[i] = g_array_index(runs, PfReplicate, i).value;
    if (!pf_judge_work(work, add_check(judge, series, counterpart), counts, runs->len))
        g_ptr_array_set_size(judge->checks, (int)judge->checks->len - 1);
}

static void judge_counts(const Judge *judge, GHashTable *counterparts, guint first_check)
{
    const PfSource *source = judge->source;
    g_autoptr(PfWorkJudge) work = pf_work_judge_new(source, judge->checks, first_check);

    for (guint i = 0; i < judge->other.counterparts->len; i++) {
        const PfCounterpart *counterpart = judge->other.counterparts->pdata[i];

        if (counterpart->series->counts_work)
            pf_work_judge_preview(work, counterpart->series);
    }
    for (guint i = 0; i < source->watched->len; i++) {
        const PfWatched *series = source->watched->pdata[i];

        if (series->counts_work && g_hash_table_contains(counterparts, series))
            judge_count(judge, work, series, g_hash_table_lookup(counterparts, series));
    }
}

/* Noise that hides a change tonight may not once the nights add up: @of_nights (nullable) knows. */
static void take_note(Judge *judge, PfCheck *check, const PfCheck *of_nights)
{
    g_ptr_array_add(judge->blindness.compared, check);
    if (check->outcome < PF_OUTCOME_NOT_ENOUGH_DATA || check->is_told)
        return;
    if (of_nights != NULL ? of_nights->may_be_large
                          : pf_check_is_blind(check, judge->strictness->threshold)) {
        pf_blindness_add(&judge->blindness, check, of_nights != NULL);
        judge->most_runs_needed = MAX(judge->most_runs_needed, check->runs_needed);
    }

    size_t slow = pf_count_far_worse_runs(check->series_before, check->watched);
    if (slow > MAX(judge->slow_runs, 1) &&
        slow >= LEAST_SLOW_SHARE * check->watched->replicates->len) {
        judge->slow_runs = slow;
        judge->partly_slow = check;
    }
}

static void judge_series(Judge *judge, const PfWatched *series, const PfCounterpart *counterpart)
{
    PfCheck *check = add_check(judge, series, counterpart);

    check->after = series->value;
    if (counterpart != NULL && counterpart->other_unit != NULL)
        judge->unconverted = counterpart;
    if (isnan(check->before))
        return;
    if (isnan(series->value)) {
        check->outcome = series->must_persist ? PF_OUTCOME_NO_DATA : check->outcome;
        judge->missing += series->must_persist;
        return;
    }

    double usual = usual_run_variance(judge, series->metric);
    if (counterpart->is_by_night)
        pf_compare_nights(check, counterpart, usual, judge->strictness, judge->arena);
    else
        pf_compare_sides(check, counterpart->series, series, usual, judge->strictness);
    if (judge->source->baseline == NULL)
        pf_weigh_earlier_nights(check, counterpart);
    if (check->outcome != PF_OUTCOME_NO_CHANGE)
        pf_blame(check);
    take_note(judge, check, counterpart->of_nights);
}

static void judge_vanished(Judge *judge)
{
    g_autoptr(GHashTable) tonight = pf_watched_index(judge->source->watched);

    for (guint i = 0; i < judge->other.counterparts->len; i++) {
        const PfCounterpart *counterpart = judge->other.counterparts->pdata[i];
        const PfWatched *series = counterpart->series;
        const PfWatched *whole = counterpart->whole;

        if (series->must_persist && !isnan(series->value) &&
            !g_hash_table_contains(tonight, series) && is_judged(judge->source, series) &&
            (whole == NULL ||
             !pf_work_has_moved(judge->source, series, whole->parts, whole->part_count))) {
            add_check(judge, series, counterpart)->outcome = PF_OUTCOME_NO_DATA;
            judge->missing++;
        }
    }
}

static void judge_regions(const Judge *judge, GHashTable *counterparts)
{
    const PfWatched *whole = pf_run_of_regions(judge->source->watched);
    const PfCounterpart *counterpart =
        whole != NULL ? g_hash_table_lookup(counterparts, whole) : NULL;
    if (counterpart == NULL || counterpart->whole == NULL || counterpart->other_unit != NULL)
        return;

    const PfWatched *before =
        judge->other.full_run != NULL ? judge->other.full_run : counterpart->whole;
    PfLostRegions lost = pf_find_lost_regions(judge->source, whole, before->parts,
                                              before->part_count, judge->checks);
    if (lost.percent > 0)
        pf_check_lost_regions(judge->arena, judge->checks, PF_AGAINST_BASELINE, judge->source,
                              whole, lost)
            ->against = judge->other.name;
}

/* Some data, such as utilisation, is shown beside what is judged and is not watched itself. */
static gboolean is_companion(const Judge *judge)
{
    return judge->source->watched->len > 0 && pf_count_watched(judge->source) == 0 &&
           judge->strictness->subject_count > 0;
}

static void say_what_is_unjudged(const Judge *judge)
{
    PfSource *source = judge->source;
    const char *other = judge->other.name;

    if (judge->unconverted != NULL)
        pf_source_unjudged(
            source, "its %s is in \"%s\", but in \"%s\" in %s; measure the same on both sides",
            judge->unconverted->series->metric, judge->unconverted->series->unit,
            judge->unconverted->other_unit, other);
    else if (judge->blindness.compared->len + judge->missing == 0 && source->baseline != NULL &&
             !is_companion(judge))
        pf_source_unjudged(source,
                           "no watched series has a value both here and in %s; check \"watch\", "
                           "and that it is a baseline of the same program",
                           other);

    g_autofree char *mend =
        judge->most_runs_needed > 0
            ? g_strdup_printf("%zu runs a side would do", judge->most_runs_needed)
            : g_strdup("measure for longer, or on a quieter machine");
    pf_tell_of_blindness(&judge->blindness, source, other, mend);
    if (judge->partly_slow != NULL)
        pf_source_unjudged(source,
                           "in %zu of its %u runs, %s of %s is far worse than in any of %s; more "
                           "runs would tell a fault from a busy machine",
                           judge->slow_runs, judge->partly_slow->watched->replicates->len,
                           pf_check_shown_metric(judge->partly_slow, judge->arena),
                           pf_check_shown_subject(judge->partly_slow), other);
}

static void compare_conditions(PfSource *source)
{
    const GArray *conditions = source->baseline->conditions;

    for (guint i = 0; i < conditions->len; i++) {
        const PfCondition *condition = &g_array_index(conditions, PfCondition, i);

        pf_compare_condition(source, condition->name, condition->value, source->baseline->name);
    }
}

void pf_baseline_judge(PfSource *source, PfOtherSide other, const PfStrictness *strictness,
                       PfArena *arena, GPtrArray *checks)
{
    g_autoptr(GHashTable) run_variances =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) by_series = pf_watched_index(NULL);
    Judge judge = {
        .source = source,
        .strictness = strictness,
        .arena = arena,
        .checks = checks,
        .other = other,
        .run_variances = run_variances,
        .blindness = pf_blindness_new(arena, strictness->threshold),
    };

    guint first_check = checks->len;
    collect_run_variances(&judge);
    for (guint i = 0; i < judge.other.counterparts->len; i++) {
        PfCounterpart *counterpart = judge.other.counterparts->pdata[i];

        g_hash_table_insert(by_series, (gpointer)counterpart->series, counterpart);
    }
    for (guint i = 0; i < source->watched->len; i++) {
        const PfWatched *series = source->watched->pdata[i];

        if (is_judged(source, series))
            judge_series(&judge, series, g_hash_table_lookup(by_series, series));
    }
    pf_find_shared_change(checks, first_check, strictness->threshold);
    judge_counts(&judge, by_series, first_check);
    judge_vanished(&judge);
    judge_regions(&judge, by_series);
    say_what_is_unjudged(&judge);
    if (source->baseline != NULL)
        compare_conditions(source);
}
