#include "history/large_rise.h"

#include "history/standing.h"
#include "stats/moments.h"
#include "stats/rank_sums.h"

#include <math.h>

/* A run that is this much worse than so many before it is told even if nothing can be proven. */
#define LARGE_CHANGE 0.4
#define RUNS_TO_EXCEED 20
#define LEAST_RUNS_FOR_LARGE_CHANGE 4

/* The larger a rise is, the more its runs may overlap with those before it. */
typedef struct {
    double percent;
    double rising_share;
    size_t runs_before, runs_after;
    double errors; /* of the level after it */
} Bar;

static const Bar bars[] = {
    {.percent = 15, .rising_share = 0.95, .runs_before = 8, .runs_after = 3},
    {.percent = 15, .rising_share = 0.8, .runs_before = 16, .runs_after = 7},
    {.percent = 25, .rising_share = 0.9, .runs_before = 8, .runs_after = 3},
    {.percent = 35, .rising_share = 0.95, .runs_before = 1, .runs_after = 3},
    {.percent = 40, .rising_share = 0.75, .runs_before = 3, .runs_after = 1, .errors = 4},
    {.percent = 50, .rising_share = 0.75, .runs_before = 1, .runs_after = 3},
    {.percent = 75, .rising_share = 0.75, .runs_before = 3, .runs_after = 1},
};

/* A branch has no later runs to wait for, so its one counts as a few. */
static gboolean applies(const Bar *bar, const PfTrendView *view, size_t runs_before,
                        size_t runs_after, double rising_share)
{
    return rising_share >= bar->rising_share && runs_before >= bar->runs_before &&
           (runs_after >= bar->runs_after ||
            (view->rules->is_at_once && bar->runs_after <= PF_CONFIRMING_RUNS &&
             runs_before >= PF_FEWEST_RUNS_TO_TRUST));
}

static gboolean does_any_bar_apply(const PfTrendView *view, size_t runs_before, size_t runs_after,
                                   double rising_share)
{
    for (const Bar *bar = bars; bar < bars + G_N_ELEMENTS(bars); bar++) {
        if (applies(bar, view, runs_before, runs_after, rising_share))
            return TRUE;
    }
    return FALSE;
}

gboolean pf_is_large_rise(const PfTrendView *view, const PfJump *rise, double rising_share)
{
    size_t runs_before = rise->before.end - rise->before.start;
    size_t runs_after = rise->after.end - rise->after.start;
    double size = rise->after.value - rise->before.value;

    /* Chance alone doubles one night's share of rare events. */
    if (view->trend->series->counts_events && runs_after < PF_CONFIRMING_RUNS)
        return FALSE;
    for (const Bar *bar = bars; bar < bars + G_N_ELEMENTS(bars); bar++) {
        if (applies(bar, view, runs_before, runs_after, rising_share) &&
            size >= MAX(log1p(bar->percent / 100), bar->errors * rise->after.error))
            return pf_view_counts(view, rise->before.value, rise->after.value);
    }
    return FALSE;
}

/* Going back to the good level after a few fast nights is no rise. */
static PfLevel level_before(const PfTrendView *view, size_t start, size_t split)
{
    PfLevel level = pf_measure_level(&view->track, start, split);

    if (view->levels != NULL && (start > 0 || view->trend->good.last_run != NULL))
        level.value = MAX(level.value, pf_find_standing(view, split).good.value);
    return level;
}

static gboolean find_rise_in_last_level(const PfTrendView *view, PfJump *rise)
{
    size_t start = view->levels != NULL ? pf_view_last_level(view)->start : 0;
    size_t count = view->track.count - start;
    const double *values = view->track.values + start;

    /* Most series end here, which spares them the sorting. */
    if (pf_view_tonight(view) - pf_extremes_of(values, count).lowest <
        log1p(bars[0].percent / 100) / 2)
        return FALSE;

    g_autofree double *shares = g_new(double, count);
    double clearest = 0;
    pf_shares_of_rising_pairs(values, count, shares);

    /* A branch is not to blame for what came before it. */
    for (size_t before = view->rules->is_at_once ? count - 1 : 1; before < count; before++) {
        size_t after = count - before;
        double clarity = (shares[before] - 0.5) * sqrt((double)(before * after));
        if (clarity <= clearest || !does_any_bar_apply(view, before, after, shares[before]))
            continue;

        PfJump jump = {
            .before = level_before(view, start, start + before),
            .after = pf_measure_level(&view->track, start + before, view->track.count),
        };
        if (pf_is_large_rise(view, &jump, shares[before]) &&
            pf_is_tonight_nearer(view, &jump.after, &jump.before)) {
            *rise = jump;
            clearest = clarity;
        }
    }
    return clearest > 0;
}

/* Spikes around a step can leave its levels too uncertain for a regression, however far apart. */
static gboolean find_rise_to_last_level(const PfTrendView *view, PfJump *rise)
{
    if (view->levels == NULL || view->levels->len < 2 || view->rules->is_at_once)
        return FALSE;

    const PfLevel *now = pf_view_last_level(view);
    size_t start = now[-1].start;
    g_autofree double *shares = g_new(double, view->track.count - start);

    pf_shares_of_rising_pairs(view->track.values + start, view->track.count - start, shares);
    *rise = (PfJump){.before = level_before(view, start, now->start), .after = *now};
    return pf_is_large_rise(view, rise, shares[now->start - start]) &&
           pf_is_tonight_nearer(view, &rise->after, &rise->before);
}

gboolean pf_find_large_rise(const PfTrendView *view, PfJump *rise)
{
    return find_rise_in_last_level(view, rise) || find_rise_to_last_level(view, rise);
}

gboolean pf_is_far_above_recent_runs(const PfTrendView *view, PfLevel *level)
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
