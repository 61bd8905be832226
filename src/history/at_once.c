#include "history/at_once.h"

#include "history/change.h"
#include "history/fixes.h"
#include "history/standing.h"

#include <math.h>

/* The evidence that the run needs to be told, and to fail. */
#define AT_ONCE_EVIDENCE 5.5
#define AT_ONCE_PROOF 9
/* A step that has lasted longer is a level of its own. */
#define MOST_SUDDEN_RUNS 10

static gboolean is_beyond_spikes(const PfBackground *background, double distance, int direction)
{
    for (size_t i = 0; i < background->residual_count; i++) {
        if (PF_BEYOND_SPIKES * direction * background->residuals[i] > distance)
            return FALSE;
    }
    return TRUE;
}

/* The present level is the last one, unless the runs before tonight have fixed its regression. */
PfChange pf_judge_at_once(const PfTrendView *view)
{
    PfTrendView earlier = *view;
    earlier.track.count--;

    PfStanding standing = pf_find_standing(&earlier, earlier.track.count);
    PfLevel level = *pf_view_last_level(view);
    if (standing.has_regressed && pf_find_fix(&earlier, &level, &standing.good, PF_FIX_LIKELY) > 0)
        level = standing.good;

    PfBackground background;
    pf_background_init(&background, &view->track, view->residuals, pf_view_last_level(view)->start,
                       earlier.track.count);
    background.level = level.value;

    int direction = pf_view_tonight(view) > level.value ? 1 : -1;
    PfShift shift = pf_test_shift(&background, 1, direction);
    PfChange change = pf_describe_night(view, PF_OUTCOME_NO_CHANGE, &level);
    double evidence = shift.size - log(view->rules->series_count);
    if (evidence < AT_ONCE_EVIDENCE || !pf_view_counts(view, level.value, pf_view_tonight(view)))
        return change;
    change.runs_since = 1;
    if (evidence >= AT_ONCE_PROOF && !pf_is_ordinary_spike(view, level.value) &&
        is_beyond_spikes(&background, fabs(pf_view_tonight(view) - level.value), direction)) {
        change.outcome = direction > 0 ? PF_OUTCOME_REGRESSION : PF_OUTCOME_IMPROVEMENT;
    } else if (direction > 0) {
        pf_mark_unproven(&change, PF_DOUBT_FEW_RUNS);
    }
    return change;
}

/* Returns: halfway up a sudden rise that ends with the last run of @view; NaN without one. */
static double find_sudden_rise(const PfTrendView *view)
{
    const PfTrack *track = &view->track;
    size_t start = pf_view_last_level(view)->start;
    size_t earliest = MAX(start + 1, PF_LEAST_RUNS - 1);
    double lowest = INFINITY;

    for (size_t runs = 1; runs <= MOST_SUDDEN_RUNS && earliest + runs <= track->count; runs++) {
        PfBackground background;

        lowest = fmin(lowest, track->values[track->count - runs]);
        if (lowest <= pf_view_last_level(view)->value)
            break;
        pf_background_init(&background, track, view->residuals, start, track->count - runs);
        if (is_beyond_spikes(&background, lowest - background.level, 1) &&
            !pf_is_ordinary_spike(view, background.level) &&
            pf_test_shift(&background, runs, 1).size - log(view->rules->series_count) >=
                AT_ONCE_EVIDENCE)
            return (background.level + lowest) / 2;
    }
    return NAN;
}

gboolean pf_is_sudden(const PfTrendView *view)
{
    PfTrendView earlier = *view;
    double lowest_since = INFINITY;

    for (size_t back = 0; back < MOST_SUDDEN_RUNS && earlier.track.count > 0 &&
                          lowest_since > pf_view_last_level(view)->value;
         back++) {
        if (lowest_since > find_sudden_rise(&earlier))
            return TRUE;
        lowest_since = fmin(lowest_since, pf_view_tonight(&earlier));
        earlier.track.count--;
    }
    return FALSE;
}
