/* Carries each series' good level past the runs that leave its window. */
#include "history/first_nights.h"
#include "history/standing.h"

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

/* The first runs are about to leave the window, and by now it is known how far the series strays
 * by chance. Returns: whether a rise after them is beyond that, and so is the @standing now. */
static gboolean settle_early_rise(const PfTrendView *view, PfStanding *standing)
{
    PfJump rise = view->levels != NULL ? pf_find_early_rise(view) : (PfJump){0};

    if (rise.shift.size <= 0 ||
        rise.after.value - rise.before.value < PF_SPIKE_DEVIATIONS * rise.before.error)
        return FALSE;
    *standing = (PfStanding){.good = rise.before,
                             .now = rise.after,
                             .has_regressed = TRUE,
                             .first_bad = rise.after.start};
    return TRUE;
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
    if (!standing.has_regressed && !settle_early_rise(view, &standing) &&
        settle_early_rise(&views->calmed, &standing))
        view = &views->calmed;
    trend->good = pf_standing_good_level(view, &standing);
}

void pf_trends_advance(const GPtrArray *trends, const PfTrendRules *rules, size_t horizon)
{
    pf_view_trends(trends, rules, advance, &horizon);
}
