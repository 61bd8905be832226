#include "history/slow_nights.h"

#include "history/jumps.h"

#include <math.h>

/* A calm run is at least this much better than tonight. */
#define LEAST_RISE 0.15
#define LEAST_CALM_RUNS 10
/* Of the runs since the calm. */
#define LEAST_SLOW_SHARE (1.0 / 3)
/* Divided among the series of a report. */
#define MOST_CHANCE 0.05

/* Returns: the first of the longest stretches of runs that are all below @bar, and not for
 * lack of work. */
static PfLevel find_calm(const PfTrendView *view, double bar)
{
    const PfTrack *track = &view->track;
    PfLevel longest = {0};
    size_t start = 0;

    for (size_t i = 0; i < track->count; i++) {
        if (track->values[i] >= bar || pf_view_run(view, i)->work == PF_WORK_SHORT)
            start = i + 1;
        else if (i + 1 - start > longest.end - longest.start)
            longest = (PfLevel){.start = start, .end = i + 1};
    }
    return longest;
}

/* Returns: the chance that so many @slow runs, among the @calm and the @later ones, are all later.
 */
static double chance_of_all_later(size_t slow, size_t calm, size_t later)
{
    double chance = 1;

    for (size_t i = 0; i < slow; i++)
        chance *= (double)(later - i) / (double)(calm + later - i);
    return chance;
}

gboolean pf_is_often_slow(const PfTrendView *view, PfLevel *calm)
{
    const PfTrack *track = &view->track;
    double tonight = pf_view_tonight(view);
    PfLevel stretch = find_calm(view, tonight - LEAST_RISE);
    if (stretch.end - stretch.start < LEAST_CALM_RUNS)
        return FALSE;

    *calm = pf_measure_level(track, stretch.start, stretch.end);

    double bar = MAX(tonight - LEAST_RISE, (calm->value + tonight) / 2);
    size_t later = track->count - calm->end;
    size_t slow = 0;
    for (size_t i = calm->end; i < track->count; i++)
        slow += track->values[i] >= bar;
    return slow >= LEAST_SLOW_SHARE * later && pf_view_counts(view, calm->value, tonight) &&
           chance_of_all_later(slow, calm->end - calm->start, later) <
               MOST_CHANCE / view->rules->series_count;
}
