#include "history/fixes.h"

#include "history/standing.h"

#include <math.h>

/* A fix is believed sooner than a regression, so that the job does not fail for two more nights. */
#define LIKELY_FIX_EVIDENCE 4.5
#define PLAIN_FIX_EVIDENCE 6
/* It stands until later runs are e to this power times as likely at the bad level. */
#define RELAPSE_EVIDENCE 6

static gboolean is_fall(const PfJump *fall, size_t runs, PfFixBar bar)
{
    return fall->shift.size >= (bar == PF_FIX_PLAIN ? PLAIN_FIX_EVIDENCE : LIKELY_FIX_EVIDENCE) &&
           fall->shift.spikes <= runs * runs;
}

/* Returns: whether the last runs of the level that began at @start are back at the @good one. */
static gboolean shows_fix(const PfTrendView *view, size_t start, const PfLevel *good, PfFixBar bar)
{
    for (size_t runs = 1; runs <= PF_LONGEST_JUMP && start + runs < view->track.count; runs++) {
        PfJump fall = pf_test_jump(view, start, runs, -1);

        if (is_fall(&fall, runs, bar) && pf_has_recovered(view, good, &fall.after) &&
            pf_is_tonight_nearer(view, good, &fall.before))
            return TRUE;
    }
    return FALSE;
}

double pf_evidence_of_fix(double value, double good, double bad, double deviation)
{
    return ((good + bad) / 2 - CLAMP(value, good, bad)) * (bad - good) / (deviation * deviation);
}

size_t pf_find_fix(const PfTrendView *view, const PfLevel *bad, const PfLevel *good, PfFixBar bar)
{
    PfTrendView earlier = *view;
    double deviation = pf_deviation_at(&view->track, view->track.count - 1, NULL);
    double relapse = 0;

    /* After so many runs, a fall is a level of its own. */
    earlier.track.count = MIN(view->track.count, bad->end + PF_CONFIRMING_RUNS - 1);

    size_t earliest = MAX(bad->start + 1, earlier.track.count - MIN(earlier.track.count, PF_REACH));
    for (; earlier.track.count > earliest && relapse < RELAPSE_EVIDENCE; earlier.track.count--) {
        if (shows_fix(&earlier, bad->start, good, bar))
            return earlier.track.count;
        relapse = fmax(0, relapse - pf_evidence_of_fix(pf_view_tonight(&earlier), good->value,
                                                       bad->value, deviation));
    }
    return 0;
}

const PfLevel *pf_bad_level(const PfTrendView *view, const PfLevel *good)
{
    const PfLevel *now = pf_view_last_level(view);

    return view->levels->len > 1 && now->value < (good->value + now[-1].value) / 2 &&
                   pf_is_tonight_nearer(view, good, now - 1)
               ? now - 1
               : now;
}

PfJump pf_find_partial_fix(const PfTrendView *view, const PfLevel *good)
{
    size_t start = pf_view_last_level(view)->start;
    PfJump best = {0};

    for (size_t runs = 1; runs <= PF_LONGEST_JUMP && start + runs < view->track.count; runs++) {
        PfJump fall = pf_test_jump(view, start, runs, -1);

        if (is_fall(&fall, runs, PF_FIX_LIKELY) && fall.shift.size > best.shift.size &&
            pf_view_counts(view, fall.before.value, fall.after.value) &&
            pf_is_tonight_nearer(view, &fall.after, &fall.before) &&
            !pf_has_recovered(view, good, &fall.after))
            best = fall;
    }
    return best;
}
