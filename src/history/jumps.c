#include "history/jumps.h"

#include "history/standing.h"

#include <math.h>

/* The evidence that a jump needs, beyond that for the number of series. */
#define SUSPECT_EVIDENCE 6.5
/* Even a quiet machine has the odd run that is this far off. A series that never varies has not. */
#define ORDINARY_SPIKE 0.12
/* One stray run is no news in a series that has had its like, unless that may have been a mishap
 * of its first so many runs. Several runs in a row are news after more such spikes. */
#define FIRST_RUNS 24
/* One night must be worse by this many times the threshold. */
#define THRESHOLDS_FOR_ONE_NIGHT 3

const PfLevel *pf_view_last_level(const PfTrendView *view)
{
    return &g_array_index(view->levels, PfLevel, view->levels->len - 1);
}

double pf_view_tonight(const PfTrendView *view)
{
    return view->track.values[view->track.count - 1];
}

PfJump pf_test_jump(const PfTrendView *view, size_t start, size_t runs, int direction)
{
    const PfTrack *track = &view->track;
    size_t split = track->count - runs;
    PfBackground background;

    pf_background_init(&background, track, view->residuals, start, split);
    return (PfJump){
        .before = pf_measure_level(track, start, split),
        .after = pf_measure_level(track, split, track->count),
        .shift = pf_test_shift(&background, runs, direction),
    };
}

gboolean pf_is_tonight_nearer(const PfTrendView *view, const PfLevel *near, const PfLevel *far)
{
    return (pf_view_tonight(view) - (near->value + far->value) / 2) * (near->value - far->value) >
           0;
}

/* Returns: whether tonight has enough independent repeats, and each is plainly off the @level. */
static gboolean do_repeats_agree(const PfTrendView *view, double level)
{
    const PfWatched *series = view->trend->series;
    if (series->shares_process || series->replicates == NULL ||
        series->replicates->len < PF_CONFIRMING_RUNS)
        return FALSE;

    int direction = pf_view_tonight(view) > level ? 1 : -1;
    double spike = PF_SPIKE_DEVIATIONS * pf_deviation_at(&view->track, view->track.count - 1, NULL);
    double shared_noise = pf_to_run_scale(&view->scale, series->value) - pf_view_tonight(view);
    for (guint i = 0; i < series->replicates->len; i++) {
        double value = g_array_index(series->replicates, PfReplicate, i).value;

        if (direction * (pf_to_run_scale(&view->scale, value) - shared_noise - level) < spike)
            return FALSE;
    }
    return TRUE;
}

gboolean pf_is_ordinary_spike(const PfTrendView *view, double level)
{
    return fabs(pf_view_tonight(view) - level) < ORDINARY_SPIKE &&
           pf_change_deviation(view->track.values, view->track.count - 1, 1) >=
               PF_LEAST_DEVIATION &&
           !do_repeats_agree(view, level);
}

static gboolean counts_for_one_run(const PfTrendView *view, double before, double after)
{
    return pf_view_counts(view, before, before + (after - before) / THRESHOLDS_FOR_ONE_NIGHT);
}

gboolean pf_is_large_jump(const PfTrendView *view, const PfLevel *before, const PfLevel *after)
{
    if (after->end - after->start > 1)
        return pf_view_counts(view, before->value, after->value);
    return counts_for_one_run(view, before->value, after->value) &&
           !pf_is_ordinary_spike(view, before->value);
}

double pf_suspect_evidence(const PfTrendView *view)
{
    return SUSPECT_EVIDENCE + log(view->rules->series_count);
}

/* A jump is tested only from the PF_LEAST_RUNS-th run on, but may have begun before that. */
static void trace_back(const PfTrendView *view, PfJump *jump)
{
    double halfway = (jump->before.value + jump->after.value) / 2;
    size_t start = jump->after.start;

    while (start > jump->before.start + 1 && view->track.values[start - 1] > halfway)
        start--;
    jump->before = pf_measure_level(&view->track, jump->before.start, start);
    jump->after = pf_measure_level(&view->track, start, jump->after.end);
}

PfJump pf_find_suspect(const PfTrendView *view)
{
    const PfLevel *now = pf_view_last_level(view);
    size_t earliest = MAX(now->start + 1, PF_LEAST_RUNS - 1);
    double needed = pf_suspect_evidence(view);
    PfJump best = {0};

    if (pf_view_tonight(view) <= now->value)
        return best;
    for (size_t runs = 1; runs <= PF_LONGEST_JUMP && earliest + runs <= view->track.count; runs++) {
        if (view->track.values[view->track.count - runs] <= now->value)
            break;

        PfJump jump = pf_test_jump(view, now->start, runs, 1);

        if (jump.shift.size >= MAX(needed, best.shift.size) &&
            jump.shift.spikes < runs * runs + (view->track.count < FIRST_RUNS) &&
            pf_is_large_jump(view, &jump.before, &jump.after) &&
            pf_is_tonight_nearer(view, &jump.after, &jump.before))
            best = jump;
    }
    if (best.after.start == PF_LEAST_RUNS - 1)
        trace_back(view, &best);
    return best;
}
