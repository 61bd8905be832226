/* A curve: the gain at one progress point against the speedup of one subject. */
#pragma once

#include "kinds/causal/analysis/slope.h"

typedef struct {
    int level;
    size_t experiments;
    double visits;
    double period_ns;
    double period_variance;            /* NaN with one experiment */
    double speedup;                    /* of the program, in percent */
    double spread;                     /* of single experiments */
    double standard_error;             /* of the speedup; NaN at level 0 or where it is unknown */
    const PfObservation *observations; /* as many as experiments */
} PfSpeedupLevel;

typedef enum {
    PF_EFFECT_CONTENTION = -1,
    PF_EFFECT_UNCLEAR = 0,
    PF_EFFECT_HELPS = 1,
} PfEffect;

typedef struct PfSubject PfSubject;

typedef struct PfCurve {
    const PfSubject *subject;
    const char *context;
    guint point;
    PfPeriodType type;
    const PfObservation *observations; /* also those of levels with too few visits */
    size_t observation_count;
    PfSpeedupLevel *levels; /* rising, from 0 */
    size_t level_count;
    double max_speedup, min_speedup;
    double impact_sum, impact_avg, impact_err;
    double max_normalized_area;
    PfSlope slope;
    PfEffect effect;                   /* allows for the number of curves in the source */
    const struct PfCurve *in_baseline; /* (nullable) */
    PfEstimate slope_change;           /* from that curve to this one */
} PfCurve;

/* Pools @count observations of one level. Its speedup is left for pf_curve_compute. */
PfSpeedupLevel pf_speedup_level_pool(const PfObservation *observations, size_t count);

/* Fills in all that follows from the levels' periods. @deviations scales the spreads. */
void pf_curve_compute(PfCurve *self, double deviations);
