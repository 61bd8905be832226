/* From a profile's observations to ranked curves. */
#pragma once

#include "kinds/causal/analysis/curve.h"
#include "report/source.h"

typedef enum {
    PF_SORT_IMPACT,
    PF_SORT_MAX_SPEEDUP,
    PF_SORT_MIN_SPEEDUP,
    PF_SORT_ALPHABETICAL,
    PF_SORT_AREA,
    PF_SORT_CONFIDENCE,
} PfCausalSort;

/* How far a subject got on the way to a curve; each step includes those before it. */
typedef enum {
    PF_REACHED_NOTHING,    /* it was never experimented on */
    PF_REACHED_FILTER,     /* the job's filters removed its experiments */
    PF_REACHED_EXPERIMENT, /* but no progress point was visited */
    PF_REACHED_VISITS,     /* but not in a 0% experiment */
    PF_REACHED_BASELINE,   /* but with too few visits there */
    PF_REACHED_LEVELS,     /* but too few of them */
    PF_REACHED_CURVE,
} PfReach;

struct PfSubject {
    const char *name;
    const PfPlace *counts;
    guint place;
    double sample_share; /* percent of all samples, in a line or a function; NaN for none */
    PfReach reach;
    size_t most_levels;
    GPtrArray *curves; /* (nullable): PfCurve */
    double rank_key;   /* smallest first */
};

struct PfCausalAnalysis {
    PfSubject *subjects; /* one for each place */
    size_t subject_count;
    GPtrArray *ranked;     /* PfSubject: those with a curve */
    GPtrArray *curves;     /* PfCurve, in the order of their subjects' ranks */
    GPtrArray *hottest;    /* PfSubject: the sampled locations, most samples first */
    size_t histogram_bars; /* how many of those reach 1% of the first */
    double samples;
    size_t min_visits; /* the most that any point needs */
    size_t min_points;
    double y_min, y_max;
};

gboolean pf_causal_analyse(PfSource *source, GError **error);

/* Returns: the visits to @point that a level needs. */
double pf_causal_min_visits(const PfSource *source, guint point);
