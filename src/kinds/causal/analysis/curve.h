/* A curve: the gain at one progress point against the speedup of one subject. */
#pragma once

#include "kinds/causal/model.h"
#include "stats/line_fit.h"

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
    PF_EFFECT_HELPS,
    PF_EFFECT_UNCLEAR,
    PF_EFFECT_CONTENTION,
} PfEffect;

typedef struct PfSubject PfSubject;

typedef struct {
    const PfSubject *subject;
    const char *context;
    guint point;
    PfPeriodType type;
    PfSpeedupLevel *levels; /* rising, from 0 */
    size_t level_count;
    double max_speedup, min_speedup;
    double impact_sum, impact_avg, impact_err;
    double max_normalized_area;
    PfLineFit fit;
    PfEffect effect;
} PfCurve;

/* Pools @count observations of one level. Its speedup is left for pf_curve_compute. */
PfSpeedupLevel pf_speedup_level_pool(const PfObservation *observations, size_t count);

/* Fills in all that follows from the levels' periods. @deviations scales the spreads. */
void pf_curve_compute(PfCurve *self, double deviations);
