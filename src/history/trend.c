#include "history/trend.h"

#include "history/first_nights.h"
#include "history/jumps.h"
#include "history/standing.h"
#include "stats/moments.h"
#include "stats/student.h"

#include <math.h>

/* A run that is judged at once needs the first instead to be told, and the second to fail. */
#define AT_ONCE_EVIDENCE 5.5
#define AT_ONCE_PROOF 9
/* It must also be this many times as far off as any earlier run. */
#define BEYOND_SPIKES 2
/* A run that is this much worse than so many before it is told even if nothing can be proven. */
#define LARGE_CHANGE 0.4
#define RUNS_TO_EXCEED 20
#define LEAST_RUNS_FOR_LARGE_CHANGE 4
/* An improvement is news for this many runs. */
#define RECENT_RUNS 7
/* Rounding must not decide about a change of exactly the threshold. */
#define ROUNDING 1e-9
/* Turns a standard error into half a 95% interval, for noise that was measured on some 20 runs. */
#define ERRORS_IN_MARGIN 2.1

gboolean pf_change_counts(double before, double after, double origin, double threshold)
{
    return after != before &&
           100 * fabs(after - before) >= (threshold - ROUNDING) * fabs(before - origin);
}

/* Returns: @level in the series' unit and the window's places. */
static PfLevel in_window(const PfTrendView *view, PfLevel level)
{
    if (level.end > level.start) {
        level.start = view->places[level.start];
        level.end = view->places[level.end - 1] + 1;
    }
    return pf_level_from_run_scale(&view->scale, level);
}

/* A new level may be noisier than the series has been, and one or two runs may be anything. */
static double honest_error(const PfTrendView *view, const PfLevel *level)
{
    size_t runs = level->end - level->start;
    PfMoments moments = pf_moments_of(view->track.values + level->start, runs);

    if (runs < PF_CONFIRMING_RUNS)
        return NAN;
    return MAX(level->error, sqrt(pf_sample_variance(&moments) / runs) * pf_student_95(runs - 1) /
                                 ERRORS_IN_MARGIN);
}

static PfChange describe_step(const PfTrendView *view, PfOutcome outcome, const PfLevel *before,
                              PfLevel after)
{
    after.error = honest_error(view, &after);
    return (PfChange){
        .outcome = outcome,
        .before = in_window(view, *before),
        .after = in_window(view, after),
        .last_good_run =
            before->end > 0 ? pf_view_run(view, before->end - 1) : view->trend->good.last_run,
        .run_before = pf_view_run(view, MAX(after.start, 1) - 1),
        .first_run = pf_view_run(view, after.start),
        .start = view->places[after.start],
        .runs_since = view->track.count - after.start,
    };
}

static PfChange describe_regression(const PfTrendView *view, PfStanding standing)
{
    PfLevel *now = &standing.now;

    /* Runs that look like a fix which is not yet believed are no part of its size. */
    size_t end = now->end;
    while (end > now->start + 1 &&
           view->track.values[end - 1] < (standing.good.value + now->value) / 2)
        end--;
    *now = pf_measure_level(&view->track, now->start, end);

    PfChange change = describe_step(view, PF_OUTCOME_REGRESSION, &standing.good, *now);
    pf_look_for_drift(view, &standing);

    PfGoodLevel good = pf_standing_good_level(view, &standing);
    if (standing.is_drift) {
        change.before = in_window(view, standing.good);
        change.after = in_window(view, *now);
    }

    PfJump fall = pf_find_partial_fix(view, &standing.good);
    if (fall.shift.size > 0)
        change.after = describe_step(view, change.outcome, &standing.good, fall.after).after;
    change.last_good_run = good.last_run;
    change.run_before = good.run_before_that;
    change.first_run = good.first_bad_run;
    change.is_drift = good.is_drift;
    change.start = MAX(good.first_bad_run->number - view->trend->runs[0].number, 0);
    change.runs_since =
        view->trend->runs[view->trend->run_count - 1].number - good.first_bad_run->number + 1;
    return change;
}

/* Sets tonight against @level. */
static PfChange describe_night(const PfTrendView *view, PfOutcome outcome, const PfLevel *level)
{
    size_t count = view->track.count;
    PfChange change = {
        .outcome = outcome,
        .before = in_window(view, *level),
        .after = in_window(view, pf_measure_level(&view->track, count - 1, count)),
    };

    change.after.value = view->trend->values[view->places[count - 1]];
    change.last_good_run = level->end > 0
                               ? pf_view_run(view, MAX(MIN(level->end, count - 1), 1) - 1)
                               : view->trend->good.last_run;
    return change;
}

static gboolean has_improved(const PfTrendView *view, const PfLevel *before)
{
    const PfLevel *now = pf_view_last_level(view);

    return now->value < before->value && now->end - now->start <= RECENT_RUNS &&
           !pf_has_recovered(view, now, before) &&
           pf_view_counts(view, before->value, now->value) &&
           pf_is_tonight_nearer(view, now, before) && !pf_view_run(view, now->end - 1)->is_short;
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
    if (runs == 0)
        return describe_night(view, PF_OUTCOME_NO_CHANGE, good);

    PfLevel since = pf_measure_level(&view->track, fixed, view->track.count);
    if (pf_has_recovered(view, good, &since) || !pf_is_large_jump(view, good, &since))
        return describe_night(view, PF_OUTCOME_NO_CHANGE, good);
    return describe_step(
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
        size_t fixed = pf_find_fix(view, bad, good);

        if (view != measured)
            fixed = MAX(pf_find_fix(measured, bad, good), fixed);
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
            *further_jump = describe_step(view, PF_OUTCOME_SUSPECT, good, jump.after);
            standing.now = jump.before;
        }
        return describe_regression(view, standing);
    }
    if (is_suspect)
        return describe_step(view, PF_OUTCOME_SUSPECT,
                             pf_has_recovered(view, now, good) ? &jump.before : good, jump.after);
    if (view->levels->len > 1) {
        PfLevel before = level_to_beat(view);

        if (has_improved(view, &before))
            return describe_step(view, PF_OUTCOME_IMPROVEMENT, &before, *now);
    }
    return describe_night(view, PF_OUTCOME_NO_CHANGE,
                          pf_is_tonight_nearer(view, good, now) && good->value > now->value ? good
                                                                                            : now);
}

static void tell_as_unproven(PfChange *change, PfDoubt doubt)
{
    change->after.error = NAN;
    change->is_unproven = TRUE;
    change->doubt = doubt;
}

static gboolean is_beyond_spikes(const PfBackground *background, double distance, int direction)
{
    for (size_t i = 0; i < background->residual_count; i++) {
        if (BEYOND_SPIKES * direction * background->residuals[i] > distance)
            return FALSE;
    }
    return TRUE;
}

/* The present level is the last one, unless the runs before tonight have fixed its regression. */
static PfChange judge_at_once(const PfTrendView *view)
{
    PfTrendView earlier = *view;
    earlier.track.count--;

    PfStanding standing = pf_find_standing(&earlier, earlier.track.count);
    PfLevel level = *pf_view_last_level(view);
    if (standing.has_regressed && pf_find_fix(&earlier, &level, &standing.good) > 0)
        level = standing.good;

    PfBackground background;
    pf_background_init(&background, &view->track, view->residuals, pf_view_last_level(view)->start,
                       earlier.track.count);
    background.level = level.value;

    int direction = pf_view_tonight(view) > level.value ? 1 : -1;
    PfShift shift = pf_test_shift(&background, 1, direction);
    PfChange change = describe_night(view, PF_OUTCOME_NO_CHANGE, &level);
    double evidence = shift.size - log(view->rules->series_count);
    if (evidence < AT_ONCE_EVIDENCE || !pf_view_counts(view, level.value, pf_view_tonight(view)))
        return change;
    change.runs_since = 1;
    if (evidence >= AT_ONCE_PROOF && !pf_is_ordinary_spike(view, level.value) &&
        is_beyond_spikes(&background, fabs(pf_view_tonight(view) - level.value), direction)) {
        change.outcome = direction > 0 ? PF_OUTCOME_REGRESSION : PF_OUTCOME_IMPROVEMENT;
    } else if (direction > 0) {
        change.outcome = PF_OUTCOME_NOT_ENOUGH_DATA;
        tell_as_unproven(&change, PF_DOUBT_FEW_RUNS);
    }
    return change;
}

/* Returns: whether tonight is far above every recent run, and then their @level. */
static gboolean is_far_above_recent_runs(const PfTrendView *view, PfLevel *level)
{
    size_t earlier = view->track.count - 1;
    size_t first = earlier - MIN(earlier, RUNS_TO_EXCEED);

    if (view->track.count < LEAST_RUNS_FOR_LARGE_CHANGE ||
        pf_view_tonight(view) -
                pf_extremes_of(view->track.values + first, earlier - first).highest <
            LARGE_CHANGE)
        return FALSE;
    *level = pf_measure_level(&view->track, first, earlier);
    return view->levels == NULL ||
           pf_has_recovered(view, level,
                            &(PfLevel){.value = pf_find_standing(view, earlier).good.value});
}

/* A change that is too large for any noise seen so far deserves a word, even without proof. */
static void tell_if_large(const PfTrendView *view, PfChange *change)
{
    PfLevel level;

    if (is_far_above_recent_runs(view, &level)) {
        *change = describe_night(view, PF_OUTCOME_NOT_ENOUGH_DATA, &level);
        tell_as_unproven(change, view->rules->is_at_once ? PF_DOUBT_FEW_RUNS : PF_DOUBT_FEW_NIGHTS);
        return;
    }

    /* A branch is not to blame for what came before it. */
    PfJump rise = view->rules->is_at_once ? (PfJump){0} : pf_find_early_rise(view);
    if (rise.shift.size > 0 && pf_is_tonight_nearer(view, &rise.after, &rise.before)) {
        *change = describe_step(view, PF_OUTCOME_NOT_ENOUGH_DATA, &rise.before, rise.after);
        tell_as_unproven(change, PF_DOUBT_FIRST_NIGHTS);
    }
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
        trend->change = view->rules->is_at_once ? judge_at_once(view)
                                                : judge_view(view, view, &trend->further_jump);

    /* The worse verdict holds, since a regression that related series share looks like noise. */
    if (views->calmed.levels != NULL) {
        PfChange further_jump = trend->further_jump;
        PfChange change = view->rules->is_at_once ? judge_at_once(&views->calmed)
                                                  : judge_view(&views->calmed, view, &further_jump);

        if (change.outcome < trend->change.outcome) {
            view = &views->calmed;
            trend->change = change;
            trend->change.lacks_shared_noise = TRUE;
            trend->further_jump = further_jump;
        }
    }
    if (trend->change.outcome >= PF_OUTCOME_NOT_ENOUGH_DATA && !trend->change.is_unproven)
        tell_if_large(view, &trend->change);
    if (view->levels == NULL)
        return;
    trend->levels = g_array_sized_new(FALSE, FALSE, sizeof(PfLevel), view->levels->len);
    for (guint i = 0; i < view->levels->len; i++) {
        PfLevel level = in_window(view, g_array_index(view->levels, PfLevel, i));

        g_array_append_val(trend->levels, level);
    }
}

void pf_trends_judge(const GPtrArray *trends, const PfTrendRules *rules)
{
    pf_view_trends(trends, rules, judge, NULL);
}

/* A drift may have begun before the @horizon, although only later runs show it. */
static PfStanding standing_at(const PfTrendView *view, size_t horizon)
{
    size_t end = 0;

    while (end < view->track.count && view->places[end] < horizon)
        end++;

    PfStanding last = pf_find_standing(view, view->track.count);
    if (last.has_regressed && !last.is_inherited) {
        pf_look_for_drift(view, &last);
        if (last.first_bad < end)
            return last;
    }
    return pf_find_standing(view, end);
}

static void advance(PfTrend *trend, const PfTrendViews *views, gpointer data)
{
    size_t horizon = *(const size_t *)data;
    const PfTrendView *view = &views->measured;

    if (view->levels == NULL || view->places[0] >= horizon)
        return;

    PfStanding standing = standing_at(view, horizon);
    if (!standing.has_regressed && views->calmed.levels != NULL) {
        PfStanding calmed = standing_at(&views->calmed, horizon);

        if (calmed.has_regressed) {
            view = &views->calmed;
            standing = calmed;
        }
    }

    /* The first runs are about to leave the window, and by now they were no chance. */
    PfJump rise = standing.has_regressed ? (PfJump){0} : pf_find_early_rise(view);
    if (rise.shift.size > 0)
        standing = (PfStanding){.good = rise.before,
                                .now = rise.after,
                                .has_regressed = TRUE,
                                .first_bad = rise.after.start};
    trend->good = pf_standing_good_level(view, &standing);
}

void pf_trends_advance(const GPtrArray *trends, const PfTrendRules *rules, size_t horizon)
{
    pf_view_trends(trends, rules, advance, &horizon);
}

void pf_change_fill_check(const PfChange *change, PfCheck *check)
{
    double origin = check->watched->origin;
    double base = change->before.value - origin;

    check->outcome = change->outcome;
    check->before = change->before.value;
    check->after = change->after.value;
    check->shape = change->is_drift ? PF_SHAPE_DRIFT : PF_SHAPE_STEP;
    check->is_told = change->is_unproven;
    check->doubt = change->doubt;
    if (change->first_run != NULL) {
        check->since = change->first_run->date;
        check->label_before = change->run_before->label;
        check->label_after = change->first_run->label;
    }
    check->runs_since = change->runs_since;
    if (base == 0)
        return;

    double ratio = (check->after - origin) / base;
    double margin = 100 * ERRORS_IN_MARGIN *
                    hypot(change->after.error, ratio * change->before.error) / fabs(base);
    check->change = 100 * (check->after - check->before) / fabs(base);
    check->change_low = check->change - margin;
    check->change_high = check->change + margin;
}
