#include "history/trend.h"

#include "history/at_once.h"
#include "history/change.h"
#include "history/first_nights.h"
#include "history/fixes.h"
#include "history/large_rise.h"
#include "history/slow_nights.h"
#include "history/standing.h"

#include <math.h>

/* An improvement is news for this many runs. */
#define RECENT_RUNS 7
/* A step shows once it is so many standard errors of its level. */
#define ERRORS_TO_SHOW 2.5
/* So many runs tell how noisy a series is. */
#define RUNS_TO_KNOW_NOISE 16

static PfChange describe_regression(const PfTrendView *view, PfStanding standing)
{
    PfLevel *now = &standing.now;

    /* Runs that look like a fix which is not yet believed are no part of its size. */
    size_t end = now->end;
    while (end > now->start + 1 &&
           view->track.values[end - 1] < (standing.good.value + now->value) / 2)
        end--;
    *now = pf_measure_level(&view->track, now->start, end);

    PfChange change = pf_describe_step(view, PF_OUTCOME_REGRESSION, &standing.good, *now);
    pf_look_for_drift(view, &standing);

    PfGoodLevel good = pf_standing_good_level(view, &standing);
    if (standing.is_drift) {
        change.before = pf_level_in_window(view, standing.good);
        change.after = pf_level_in_window(view, *now);
    }

    PfJump fall = pf_find_partial_fix(view, &standing.good);
    if (fall.shift.size > 0)
        change.after = pf_describe_step(view, change.outcome, &standing.good, fall.after).after;
    change.last_good_run = good.last_run;
    change.run_before = good.run_before_that;
    change.first_run = good.first_bad_run;
    change.is_drift = good.is_drift;
    change.start = MAX(good.first_bad_run->number - view->trend->runs[0].number, 0);
    change.runs_since =
        view->trend->runs[view->trend->run_count - 1].number - good.first_bad_run->number + 1;
    return change;
}

static gboolean has_improved(const PfTrendView *view, const PfLevel *before)
{
    const PfLevel *now = pf_view_last_level(view);

    return now->value < before->value && now->end - now->start <= RECENT_RUNS &&
           !pf_has_recovered(view, now, before) &&
           pf_view_counts(view, before->value, now->value) &&
           pf_is_tonight_nearer(view, now, before);
}

/* The end of a regression is no improvement, unless it goes beyond the good level. */
static PfLevel level_to_beat(const PfTrendView *view)
{
    const PfLevel *now = pf_view_last_level(view);
    PfStanding before = pf_find_standing(view, now->start);

    return before.has_regressed ? before.good : now[-1];
}

/* What follows the first @fixed values is a matter of its own, with its own start and size. */
static PfChange judge_since_fix(const PfTrendView *view, size_t fixed, const PfLevel *good)
{
    size_t runs = view->track.count - fixed;
    PfChange fix = pf_describe_night(view, PF_OUTCOME_NO_CHANGE, good);

    fix.is_fix = TRUE;
    if (runs == 0)
        return fix;

    PfLevel since = pf_measure_level(&view->track, fixed, view->track.count);
    if (!pf_is_leftover(view, good, &since) || !pf_is_large_jump(view, good, &since))
        return fix;
    return pf_describe_step(
        view, runs < PF_CONFIRMING_RUNS ? PF_OUTCOME_SUSPECT : PF_OUTCOME_REGRESSION, good, since);
}

/* Others' fixes would hide this one in the calmed view, so the @measured one is asked too. */
static PfChange judge_view(const PfTrendView *view, const PfTrendView *measured,
                           PfChange *further_jump)
{
    PfStanding standing = pf_find_standing(view, view->track.count);
    const PfLevel *now = pf_view_last_level(view);
    const PfLevel *good = &standing.good;
    PfJump jump = pf_find_suspect(view);
    gboolean is_suspect = jump.shift.size > 0 && !pf_has_recovered(view, good, &jump.after);

    if (standing.has_regressed) {
        const PfLevel *bad = pf_bad_level(view, good);
        size_t fixed = pf_find_fix(view, bad, good, PF_FIX_LIKELY);

        if (view != measured)
            fixed = MAX(pf_find_fix(measured, bad, good, PF_FIX_PLAIN), fixed);
        if (fixed > 0 && (bad == now || view->track.count - fixed < PF_CONFIRMING_RUNS))
            return judge_since_fix(view, fixed, good);
        if (fixed > 0) {
            standing = (PfStanding){.good = *good,
                                    .now = pf_measure_level(&view->track, fixed, now->end),
                                    .has_regressed = TRUE,
                                    .first_bad = fixed};
            is_suspect = is_suspect && jump.after.start >= fixed + PF_CONFIRMING_RUNS;
        }
        if (is_suspect && !pf_has_recovered(view, good, &jump.before)) {
            *further_jump = pf_describe_step(view, PF_OUTCOME_SUSPECT, good, jump.after);
            standing.now = jump.before;
        }
        return describe_regression(view, standing);
    }
    if (is_suspect)
        return pf_describe_step(view, PF_OUTCOME_SUSPECT,
                                pf_has_recovered(view, now, good) ? &jump.before : good,
                                jump.after);
    if (view->levels->len > 1) {
        PfLevel before = level_to_beat(view);

        if (has_improved(view, &before))
            return pf_describe_step(view, PF_OUTCOME_IMPROVEMENT, &before, *now);
    }
    return pf_describe_night(
        view, PF_OUTCOME_NO_CHANGE,
        pf_is_tonight_nearer(view, good, now) && good->value > now->value ? good : now);
}

/* Returns: whether the series rose after its first nights, which @change now tells. */
static gboolean tell_of_early_rise(const PfTrendView *view, PfChange *change)
{
    PfJump rise = pf_find_early_rise(view);

    if (rise.shift.size <= 0 || !pf_is_tonight_nearer(view, &rise.after, &rise.before))
        return FALSE;
    *change = pf_describe_step(view, PF_OUTCOME_NOT_ENOUGH_DATA, &rise.before, rise.after);
    pf_mark_unproven(change, PF_DOUBT_FIRST_NIGHTS);
    return TRUE;
}

/* Returns: whether nights before tonight were slow too, in a way that @change now tells. */
static gboolean tell_of_slow_nights(const PfTrendView *view, PfChange *change)
{
    PfLevel calm;

    if (!tell_of_early_rise(view, change) && pf_is_often_slow(view, &calm)) {
        *change = pf_describe_step(view, PF_OUTCOME_NOT_ENOUGH_DATA, &calm,
                                   pf_measure_level(&view->track, calm.end, view->track.count));
        change->after = pf_describe_night(view, change->outcome, &calm).after;
        pf_mark_unproven(change, PF_DOUBT_SOME_NIGHTS);
    }
    return change->is_unproven;
}

/* A large change deserves a word, even without proof. */
static void tell_if_large(const PfTrendView *view, PfChange *change)
{
    gboolean is_branch = view->rules->is_at_once;
    PfDoubt doubt = is_branch ? PF_DOUBT_FEW_RUNS : PF_DOUBT_FEW_NIGHTS;
    PfJump rise;

    if (pf_is_far_above_recent_runs(view, &rise.before)) {
        *change = pf_describe_night(view, PF_OUTCOME_NOT_ENOUGH_DATA, &rise.before);
        pf_mark_unproven(change, doubt);
        return;
    }

    /* A branch is not to blame for what came before it. */
    if ((!is_branch && tell_of_slow_nights(view, change)) || !pf_find_large_rise(view, &rise))
        return;
    *change = rise.after.end - rise.after.start > 1
                  ? pf_describe_step(view, PF_OUTCOME_NOT_ENOUGH_DATA, &rise.before, rise.after)
                  : pf_describe_night(view, PF_OUTCOME_NOT_ENOUGH_DATA, &rise.before);
    pf_mark_unproven(change, doubt);
}

/* Returns: the place from which @view is known to have left a regression; 0 if it never has. */
static size_t find_end_of_regression(const PfTrendView *view, const PfChange *change)
{
    if (view->levels == NULL)
        return 0;
    if (change->is_fix)
        return view->trend->run_count - 1;

    size_t fixed_at = pf_find_standing(view, view->track.count).fixed_at;
    return fixed_at > 0 ? view->places[fixed_at] : 0;
}

static void keep_calmed_values(PfTrend *trend, const PfTrendView *calmed)
{
    trend->calmed_values = g_memdup2(trend->values, trend->run_count * sizeof *trend->values);
    for (size_t i = 0; i < calmed->track.count; i++)
        trend->calmed_values[calmed->places[i]] =
            pf_from_run_scale(&calmed->scale, calmed->track.values[i]);
}

/* Returns: the smallest step that PF_LONGEST_JUMP runs would show in @view, in percent. */
static double find_resolution(const PfTrendView *view)
{
    const PfTrack *track = &view->track;
    if (view->levels == NULL || track->count < RUNS_TO_KNOW_NOISE)
        return NAN;

    double error = pf_deviation_at(track, track->count - 1, NULL) /
                   sqrt(pf_effective_runs(PF_LONGEST_JUMP, track->correlation));
    return 100 * expm1(ERRORS_TO_SHOW * error);
}

/* A rise that the shared noise drowns may stand out without it.
 * Returns: whether @change now tells of one. */
static gboolean tell_of_calmed_rise(const PfTrendView *calmed, PfChange *change)
{
    if (change->outcome != PF_OUTCOME_NO_CHANGE || calmed->levels == NULL ||
        calmed->rules->is_at_once || !tell_of_early_rise(calmed, change))
        return FALSE;
    change->lacks_shared_noise = TRUE;
    return TRUE;
}

static void judge(PfTrend *trend, const PfTrendViews *views, G_GNUC_UNUSED gpointer data)
{
    const PfTrendView *view = &views->measured;

    trend->change = trend->further_jump =
        (PfChange){.outcome = PF_OUTCOME_NOT_ENOUGH_DATA, .before.value = NAN};
    trend->change.after.value = trend->values[trend->run_count - 1];
    if (!isfinite(trend->change.after.value))
        return;
    if (view->levels != NULL)
        trend->change = view->rules->is_at_once ? pf_judge_at_once(view)
                                                : judge_view(view, view, &trend->further_jump);
    trend->fixed_at = find_end_of_regression(view, &trend->change);

    /* The worse verdict holds, since a regression that related series share looks like noise. But
     * the quieter view sees a fix sooner. */
    if (views->calmed.levels != NULL) {
        PfChange further_jump = trend->further_jump;
        PfChange change = view->rules->is_at_once ? pf_judge_at_once(&views->calmed)
                                                  : judge_view(&views->calmed, view, &further_jump);
        size_t fixed_at = find_end_of_regression(&views->calmed, &change);
        gboolean has_ended = trend->change.outcome == PF_OUTCOME_REGRESSION &&
                             change.outcome != PF_OUTCOME_REGRESSION && !view->rules->is_at_once &&
                             fixed_at > trend->change.start;

        trend->fixed_at = MAX(trend->fixed_at, fixed_at);
        keep_calmed_values(trend, &views->calmed);
        if (change.outcome < trend->change.outcome || has_ended) {
            view = &views->calmed;
            trend->change = change;
            trend->change.lacks_shared_noise = TRUE;
            trend->further_jump = further_jump;
        }
    }
    if (trend->change.outcome >= PF_OUTCOME_NOT_ENOUGH_DATA && !trend->change.is_unproven)
        tell_if_large(view, &trend->change);
    if (tell_of_calmed_rise(&views->calmed, &trend->change))
        view = &views->calmed;
    if (view->levels == NULL)
        return;
    trend->resolution = fmin(find_resolution(&views->measured), find_resolution(&views->calmed));
    trend->is_sudden = view->rules->seeks_sudden_runs && pf_is_sudden(&views->measured);
    trend->levels = g_array_sized_new(FALSE, FALSE, sizeof(PfLevel), view->levels->len);
    for (guint i = 0; i < view->levels->len; i++) {
        PfLevel level = pf_level_in_window(view, g_array_index(view->levels, PfLevel, i));

        g_array_append_val(trend->levels, level);
    }
}

void pf_trends_judge(const GPtrArray *trends, const PfTrendRules *rules)
{
    pf_view_trends(trends, rules, judge, NULL);
}

void pf_trend_clear(PfTrend *self)
{
    g_clear_pointer(&self->levels, g_array_unref);
    g_clear_pointer(&self->calmed_values, g_free);
}
