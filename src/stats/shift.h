/* The one test of a series of runs: do some runs lie apart from the level before them?
 *
 * They must pass in two ways. Their distance must be large for the noise, by a t-test. And it must
 * be rare: a series that often has such spikes needs more runs in a row. Moving any of the runs
 * further never lowers the evidence, and no single run can give or take much of it. */
#pragma once

#include "stats/noise.h"

#include <glib.h>

/* A level is confirmed once it has lasted this many runs. */
#define PF_CONFIRMING_RUNS 3
/* Fewer runs than this say little about how far a series wanders. */
#define PF_FEWEST_RUNS_TO_TRUST 8

/* Values are on the scale of noise.h. */
typedef struct {
    const double *values;
    size_t count;
    double correlation;    /* between neighbouring runs */
    double repeat_error;   /* the noise that repeats within a run suggest; 0 if unknown */
    double noise_widening; /* a factor, for values whose noise was fitted away in part */
    /* (nullable): another view of the same runs, which must show a good part of a shift */
    const double *witness;
} PfTrack;

/* What is known before the run @split. */
typedef struct {
    const PfTrack *track;
    size_t start, split; /* the runs that give the level */
    double level;
    double deviation; /* of a run from its level */
    double freedom;   /* of that */
    size_t residual_count;
    double residuals[PF_REACH]; /* of the last runs, each from its own level */
} PfBackground;

/* Returns: the deviation of the runs around @split from their levels. The last run has no say, so
 * that it cannot hide itself. @freedom is (nullable). */
double pf_deviation_at(const PfTrack *track, size_t split, double *freedom);

/* The level began at @start. @residuals has those of the runs before that. */
void pf_background_init(PfBackground *self, const PfTrack *track, const double *residuals,
                        size_t start, size_t split);

typedef struct {
    /* These are about -log of the chance that noise would do as much. */
    double size;     /* by the t-test alone */
    double evidence; /* for a new level */
    size_t spikes;   /* how many earlier runs went about as far */
} PfShift;

/* Tests the @runs runs from the split on, at most PF_REACH, for a rise if @direction is 1 and for a
 * fall if it is -1. */
PfShift pf_test_shift(const PfBackground *self, size_t runs, int direction);
