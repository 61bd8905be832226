#include "stats/first_runs.h"

#define MOST_RUNS (PF_FEWEST_RUNS_TO_TRUST + PF_REACH)

static const double *reverse(const double *values, size_t count, double *reversed)
{
    for (size_t i = 0; i < count; i++)
        reversed[i] = values[count - 1 - i];
    return reversed;
}

PfShift pf_test_first_runs(const PfTrack *track, size_t runs, size_t end, int direction)
{
    double values[MOST_RUNS];
    double witness[MOST_RUNS];
    PfTrack backwards = *track;
    PfBackground later;

    g_assert(runs < PF_FEWEST_RUNS_TO_TRUST);
    backwards.count = MIN(MIN(end, track->count - 1), runs + PF_REACH);
    if (backwards.count <= runs)
        return (PfShift){0};
    backwards.values = reverse(track->values, backwards.count, values);
    if (track->witness != NULL)
        backwards.witness = reverse(track->witness, backwards.count, witness);
    pf_background_init(&later, &backwards, NULL, 0, backwards.count - runs);
    return pf_test_shift(&later, runs, -direction);
}
