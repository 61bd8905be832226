/* The first runs of a series have none before them to say what is normal. So they are tested the
 * other way round in time, as a shift from the runs that followed them. */
#pragma once

#include "stats/shift.h"

/* Tests the first @runs, fewer than PF_FEWEST_RUNS_TO_TRUST, against those that follow them up to
 * @end: for a rise after them if @direction is 1, and for a fall if it is -1. The last run of
 * @track has no say, so that it cannot hide a step by being slower still. */
PfShift pf_test_first_runs(const PfTrack *track, size_t runs, size_t end, int direction);
