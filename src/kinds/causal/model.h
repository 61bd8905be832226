/* The pooled runs of a causal source, and the builder through which a reader reports them. */
#pragma once

#include "base/arena.h"
#include "base/names.h"

#define PF_HIGHEST_LEVEL 100

#define PF_CAUSAL_NAME_LIMIT 1000000

/* What the kind needs to know of the profiler. */
typedef struct {
    const char *progress_marker; /* how a user puts a progress point into a program */
    guint usual_min_visits;      /* that a level needs, unless the job says otherwise */
    /* (nullable): the point that is visited once, as a run ends. One visit is enough for it. */
    const char *end_point;
    /* Returns: whether a line or function is the profiler's own, and so nothing to optimise. */
    gboolean (*owns)(const char *place);
} PfProfiler;

/* What a series' period is the time of. */
typedef enum {
    PF_PERIOD_OF_VISITS,
    PF_PERIOD_OF_ARRIVALS,
    PF_PERIOD_OF_LATENCY,
} PfPeriodType;

/* What one experiment saw at one progress point. */
typedef struct {
    guint subject; /* in `places` */
    guint point;   /* in `points` */
    PfPeriodType type;
    int level;
    guint run; /* from 1 */
    double cost_ns;
    double visits;
} PfObservation;

/* A line or function that was sampled or experimented on. */
typedef struct {
    double samples;
    double function_samples;
    guint experiments; /* not counting discarded ones */
    gboolean is_profiler_code;
} PfPlace;

typedef struct {
    guint subject;
    int level;
} PfExperiment;

typedef struct PfCausalAnalysis PfCausalAnalysis;

typedef struct {
    const PfProfiler *profiler;
    PfNames *places;
    GArray *place_counts; /* PfPlace, by number in `places` */
    PfNames *points;
    GArray *experiments;  /* PfExperiment, without the discarded ones */
    GArray *observations; /* PfObservation */
    guint runs;
    guint discarded;
    double runtime_ns;
    double duration_ns;         /* of the latest experiment; 0 if that is discarded */
    PfCausalAnalysis *analysis; /* NULL until it is analysed */
} PfCausalProfile;

/* @arena owns the result, which borrows @profiler. */
PfCausalProfile *pf_causal_profile_new(PfArena *arena, const PfProfiler *profiler);

/* Both return the number of a name, for the calls below. */
guint pf_causal_place(PfCausalProfile *self, const char *name);
guint pf_causal_point(PfCausalProfile *self, const char *name);

/* Refuses more distinct places, or progress points, than PF_CAUSAL_NAME_LIMIT. */
gboolean pf_causal_check_names(const PfCausalProfile *self, GError **error);

void pf_causal_begin_run(PfCausalProfile *self);
void pf_causal_add_runtime(PfCausalProfile *self, gint64 time_ns);

/* @function (nullable) holds the line @location. */
void pf_causal_add_samples(PfCausalProfile *self, guint location, const char *function,
                           double count);

/* @duration_ns is the elapsed time less the pauses that the profiler put in. */
void pf_causal_add_experiment(PfCausalProfile *self, guint subject, int level, gint64 duration_ns);

/* These three add to the latest experiment. @in_flight counts the requests open at its end. */
void pf_causal_add_visits(PfCausalProfile *self, guint point, gint64 visits);
void pf_causal_add_arrivals(PfCausalProfile *self, guint point, gint64 arrivals);
void pf_causal_add_latency(PfCausalProfile *self, guint point, gint64 arrivals, gint64 in_flight);

PfPlace *pf_causal_place_counts(const PfCausalProfile *self, guint place);

/* Returns: the name of the series that @observation belongs to: "item", "job (latency)". */
const char *pf_causal_context(const PfCausalProfile *self, const PfObservation *observation,
                              PfArena *arena);
