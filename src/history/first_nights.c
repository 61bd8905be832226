#include "history/first_nights.h"

#include "history/large_rise.h"
#include "history/standing.h"
#include "stats/first_runs.h"
#include "stats/moments.h"
#include "stats/rank_sums.h"

#include <math.h>

/* So few runs give a test little to go by. A rise is plain if the next few are all worse by this
 * much, and by so many times their own spread. It stays so while its level keeps that distance. */
#define PLAIN_RISE 0.15
#define SPREADS_IN_PLAIN_RISE 3

static gboolean is_plain_rise(const PfTrack *track, const PfJump *rise)
{
    PfExtremes before = pf_extremes_of(track->values, rise->before.end);
    PfExtremes next = pf_extremes_of(track->values + rise->before.end, PF_CONFIRMING_RUNS);

    return next.lowest - before.highest >=
               MAX(PLAIN_RISE, SPREADS_IN_PLAIN_RISE * (next.highest - next.lowest)) &&
           rise->after.value - rise->before.value >= PLAIN_RISE;
}

/* One run is a poor level, so the rise must be twice the threshold. It need not be as large as a
 * single slow night must: a machine is seldom much faster than usual. */
static gboolean counts_for_first_run(const PfTrendView *view, const PfJump *rise)
{
    return pf_view_counts(view, rise->before.value, (rise->before.value + rise->after.value) / 2);
}

static gboolean is_large(const PfTrendView *view, const PfJump *rise)
{
    if (rise->after.value - rise->before.value < PLAIN_RISE)
        return FALSE;

    g_autofree double *shares = g_new(double, view->track.count);
    pf_shares_of_rising_pairs(view->track.values, view->track.count, shares);
    return pf_is_large_rise(view, rise, shares[rise->before.end]);
}

static gboolean is_worth_telling(const PfTrendView *view, const PfJump *rise)
{
    size_t runs = rise->before.end;

    if (is_large(view, rise))
        return TRUE;
    if (rise->shift.spikes >= runs * runs || pf_has_recovered(view, &rise->before, &rise->after))
        return FALSE;
    if (is_plain_rise(&view->track, rise))
        return TRUE;
    return rise->shift.size >= pf_suspect_evidence(view) &&
           (runs > 1 || counts_for_first_run(view, rise));
}

PfJump pf_find_early_rise(const PfTrendView *view)
{
    const PfTrack *track = &view->track;
    gboolean has_levels = view->levels != NULL;
    size_t end = has_levels ? g_array_index(view->levels, PfLevel, 0).end : track->count;
    size_t present = has_levels ? pf_view_last_level(view)->start : 0;
    PfJump best = {0};

    /* The window's first runs are no longer the series' first. */
    if (view->trend->good.last_run != NULL)
        return best;
    for (size_t runs = 1; runs < PF_FEWEST_RUNS_TO_TRUST && runs + PF_CONFIRMING_RUNS <= end;
         runs++) {
        /* Nearly every series ends here, which spares it the test. */
        if (!pf_view_counts(view, track->values[runs - 1], track->values[runs]) ||
            track->values[runs] < track->values[runs - 1])
            continue;

        PfJump rise = {
            .before = pf_measure_level(track, 0, runs),
            .after = pf_measure_level(track, MAX(present, runs), track->count),
            .shift = pf_test_first_runs(track, runs, end, 1),
        };
        rise.after.start = runs;
        if (rise.shift.size > best.shift.size && is_worth_telling(view, &rise))
            best = rise;
    }
    return best;
}
