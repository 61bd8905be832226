#include "history/change.h"

#include "stats/estimate.h"
#include "stats/student.h"

#include <math.h>

/* Rounding must not decide about a change of exactly the threshold. */
#define ROUNDING 1e-9
/* Turns a standard error into half a 95% interval, for noise that was measured on some 20 runs. */
#define ERRORS_IN_MARGIN 2.1

gboolean pf_change_counts(double before, double after, double origin, double threshold)
{
    return after != before &&
           100 * fabs(after - before) >= (threshold - ROUNDING) * fabs(before - origin);
}

PfLevel pf_level_in_window(const PfTrendView *view, PfLevel level)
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
    return MAX(level->error,
               pf_standard_error(&moments) * pf_student_95(runs - 1) / ERRORS_IN_MARGIN);
}

PfChange pf_describe_step(const PfTrendView *view, PfOutcome outcome, const PfLevel *before,
                          PfLevel after)
{
    after.error = honest_error(view, &after);
    return (PfChange){
        .outcome = outcome,
        .before = pf_level_in_window(view, *before),
        .after = pf_level_in_window(view, after),
        .last_good_run =
            before->end > 0 ? pf_view_run(view, before->end - 1) : view->trend->good.last_run,
        .run_before = pf_view_run(view, MAX(after.start, 1) - 1),
        .first_run = pf_view_run(view, after.start),
        .start = view->places[after.start],
        .runs_since = view->track.count - after.start,
    };
}

PfChange pf_describe_night(const PfTrendView *view, PfOutcome outcome, const PfLevel *level)
{
    size_t count = view->track.count;
    PfChange change = {
        .outcome = outcome,
        .before = pf_level_in_window(view, *level),
        .after = pf_level_in_window(view, pf_measure_level(&view->track, count - 1, count)),
    };

    change.after.value = view->trend->values[view->places[count - 1]];
    change.last_good_run = level->end > 0
                               ? pf_view_run(view, MAX(MIN(level->end, count - 1), 1) - 1)
                               : view->trend->good.last_run;
    return change;
}

void pf_mark_unproven(PfChange *change, PfDoubt doubt)
{
    change->outcome = PF_OUTCOME_NOT_ENOUGH_DATA;
    change->after.error = NAN;
    change->is_unproven = TRUE;
    change->doubt = doubt;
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
