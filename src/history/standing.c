#include "history/standing.h"

#include "stats/ramp.h"

#include <math.h>

/* A better level is one that the series is held to once it has lasted this many runs. */
#define LASTING_RUNS 7
/* Levels are alike within so many standard errors; with no step between them, within more. */
#define ALIKE_ERRORS 2
#define ALIKE_ERRORS_WITHOUT_STEP 4.5
/* What a fall of most of the way leaves of a regression counts from so many standard errors. */
#define LEFTOVER_ERRORS 3.5
/* A drift lasts this many runs at least. */
#define SHORTEST_DRIFT 8
/* What a step, or a drift's second bend, must explain, in squared deviations. */
#define PRICE_OF_A_BEND 6

static const PfLevel *level_at(const PfTrendView *view, guint index)
{
    return &g_array_index(view->levels, PfLevel, index);
}

static double errors_apart(const PfLevel *before, const PfLevel *after)
{
    return (after->value - before->value) / hypot(before->error, after->error);
}

gboolean pf_has_recovered(const PfTrendView *view, const PfLevel *good, const PfLevel *level)
{
    return errors_apart(good, level) < ALIKE_ERRORS ||
           !pf_view_counts(view, good->value, level->value);
}

gboolean pf_is_leftover(const PfTrendView *view, const PfLevel *good, const PfLevel *level)
{
    return errors_apart(good, level) >= LEFTOVER_ERRORS &&
           pf_view_counts(view, good->value, level->value);
}

/* Runs that stopped early are fast for no good reason. */
static gboolean is_lasting(const PfTrendView *view, const PfLevel *level)
{
    size_t whole_runs = 0;

    for (size_t i = level->start; i < level->end; i++)
        whole_runs += pf_view_run(view, i)->work != PF_WORK_SHORT;
    return whole_runs >= LASTING_RUNS;
}

/* @previous (nullable) is the level before the step that led to @level. */
static void follow(const PfTrendView *view, PfStanding *standing, const PfLevel *previous,
                   const PfLevel *level)
{
    PfLevel *good = &standing->good;
    double apart = errors_apart(good, level);
    gboolean has_risen = previous != NULL && level->value > previous->value &&
                         errors_apart(good, previous) > -ALIKE_ERRORS;
    double alike = standing->has_regressed || has_risen ? ALIKE_ERRORS : ALIKE_ERRORS_WITHOUT_STEP;
    gboolean is_mended = standing->has_regressed && previous != NULL &&
                         level->value < (good->value + previous->value) / 2 &&
                         !pf_is_leftover(view, good, level);

    standing->now = *level;
    if (apart >= alike && !is_mended && pf_view_counts(view, good->value, level->value)) {
        if (!standing->has_regressed) {
            standing->first_bad = level->start;
            standing->is_drift = previous == NULL;
        }
        standing->has_regressed = TRUE;
        return;
    }

    if (standing->has_regressed && previous != NULL)
        standing->fixed_at = level->start;
    standing->has_regressed = standing->is_inherited = standing->is_drift = FALSE;
    if (apart < (previous != NULL ? 0 : -alike) && is_lasting(view, level)) {
        *good = *level;
    } else if (fabs(apart) < ALIKE_ERRORS) {
        good->start = level->start;
        good->end = level->end;
    }
}

static PfStanding inherit(const PfTrendView *view)
{
    const PfGoodLevel *good = &view->trend->good;

    return (PfStanding){
        .good = {.value = pf_to_run_scale(&view->scale, good->value),
                 .error = good->error / pf_run_scale_slope(&view->scale, good->value)},
        .has_regressed = good->first_bad_run != NULL,
        .is_inherited = good->first_bad_run != NULL,
        .is_drift = good->is_drift,
    };
}

PfStanding pf_find_standing(const PfTrendView *view, size_t end)
{
    PfStanding standing = {.good = *level_at(view, 0), .now = *level_at(view, 0)};
    guint index = 0;

    if (view->trend->good.last_run != NULL) {
        while (index + 1 < view->levels->len &&
               view->places[level_at(view, index + 1)->start] < view->rules->horizon)
            index++;
        standing = inherit(view);
        follow(view, &standing, NULL, level_at(view, index));
    }
    for (index++; index < view->levels->len && level_at(view, index)->start < end; index++)
        follow(view, &standing, level_at(view, index - 1), level_at(view, index));
    return standing;
}

/* Returns: how much the levels leave unexplained of the @smooth values from @first on. */
static double misfit_of_steps(const PfTrendView *view, const double *smooth, size_t first,
                              size_t count, double price)
{
    double squares = -price;

    for (guint i = 0; i < view->levels->len; i++) {
        const PfLevel *level = level_at(view, i);

        for (size_t run = MAX(level->start, first); run < MIN(level->end, count); run++)
            squares += pow(smooth[run] - level->value, 2);
        if (level->start > first && level->start < count)
            squares += price;
    }
    return squares;
}

void pf_look_for_drift(const PfTrendView *view, PfStanding *standing)
{
    const PfTrack *track = &view->track;
    size_t first = standing->good.start;
    size_t count = standing->now.end;
    g_autofree double *smooth = g_new(double, count);

    pf_remove_spikes(track->values, count, smooth);

    double deviation = pf_deviation_at(track, standing->now.start, NULL);
    double price = PRICE_OF_A_BEND * deviation * deviation;
    PfRamp ramp = pf_fit_ramp(smooth + first, count - first);
    if (ramp.end - ramp.start < SHORTEST_DRIFT || ramp.after <= ramp.before ||
        ramp.squares + price > misfit_of_steps(view, smooth, first, count, price))
        return;

    standing->now.value = MAX(ramp.after, standing->now.value);
    standing->now.error =
        deviation * sqrt(ramp.after_variance * (1 + track->correlation) / (1 - track->correlation));
    if (standing->is_inherited)
        return;
    standing->is_drift = TRUE;
    standing->first_bad = first + ramp.start;
    if (standing->good.end > 0) {
        standing->good.value = MIN(ramp.before, standing->good.value);
        standing->good.end = standing->first_bad;
    }
}

PfGoodLevel pf_standing_good_level(const PfTrendView *view, const PfStanding *standing)
{
    PfLevel level = pf_level_from_run_scale(&view->scale, standing->good);
    PfGoodLevel good = standing->is_inherited ? view->trend->good : (PfGoodLevel){0};

    good.value = level.value;
    good.error = level.error;
    good.last_run = level.end > 0 ? pf_view_run(view, level.end - 1) : view->trend->good.last_run;
    if (standing->has_regressed && !standing->is_inherited) {
        size_t first_bad = MAX(standing->first_bad, 1);

        good.first_bad_run = pf_view_run(view, first_bad);
        good.run_before_that = pf_view_run(view, first_bad - 1);
        good.is_drift = standing->is_drift;
    }
    return good;
}
