/* The pooled runs of a causal source, as the readers report them, record by record. */
#pragma once

#include "base/arena.h"
#include "base/names.h"

#define PF_HIGHEST_LEVEL 100

#define PF_CAUSAL_NAME_LIMIT 1000000

typedef enum {
    PF_WRITER_COZ,
    PF_WRITER_ROCPROF,
} PfCausalWriter;

/* What a series' period is the time of. */
typedef enum {
    PF_PERIOD_OF_VISITS,
    PF_PERIOD_OF_ARRIVALS,
    PF_PERIOD_OF_LATENCY,
} PfPeriodType;

typedef struct {
    guint subject; /* in `places` */
    guint point;   /* in `points` */
    PfPeriodType type;
    int level;
    guint run;
    double cost_ns;
    double visits;
} PfObservation;

/* A line or function that was sampled or experimented on. */
typedef struct {
    double samples;
    double function_samples;
    guint experiments; /* not counting discarded ones */
    gboolean is_profiler_code;
    /* Coz repeats running totals, so a run's count is that of its largest block. */
    guint block, run;
    double block_samples, run_samples;
} PfPlace;

typedef struct {
    guint subject;
    int level;
} PfExperiment;

typedef struct PfCausalAnalysis PfCausalAnalysis;

typedef struct {
    PfCausalWriter writer;
    PfNames *places;
    GArray *place_counts; /* PfPlace, by number in `places` */
    PfNames *points;
    GArray *experiments;  /* PfExperiment, without the discarded ones */
    GArray *observations; /* PfObservation */
    guint runs;
    guint discarded;
    guint garbage_differences;
    double runtime_ns;
    PfCausalAnalysis *analysis; /* NULL until it is analysed */

    /* The run being read */
    guint block;
    gint64 run_runtime_ns;
    gboolean has_experiment;
    double duration_ns; /* of its latest experiment; 0 if that is discarded */
} PfCausalProfile;

/* @arena owns the result. */
PfCausalProfile *pf_causal_profile_new(PfArena *arena, PfCausalWriter writer);

/* Both return the number of a name, for the calls below. */
guint pf_causal_place(PfCausalProfile *self, const char *name);
guint pf_causal_point(PfCausalProfile *self, const char *name);

/* Refuses more distinct places, or progress points, than PF_CAUSAL_NAME_LIMIT. */
gboolean pf_causal_check_names(const PfCausalProfile *self, GError **error);

PfPlace *pf_causal_place_counts(const PfCausalProfile *self, guint place);

void pf_causal_begin_run(PfCausalProfile *self);
void pf_causal_add_runtime(PfCausalProfile *self, gint64 time_ns);
void pf_causal_begin_sample_block(PfCausalProfile *self);
void pf_causal_add_samples(PfCausalProfile *self, guint location, gint64 count);
void pf_causal_add_experiment(PfCausalProfile *self, guint subject, int level, gint64 duration_ns);

/* These two add to the run's latest experiment, which must exist. */
void pf_causal_add_visits(PfCausalProfile *self, guint point, PfPeriodType type, gint64 visits);
void pf_causal_add_latency(PfCausalProfile *self, guint point, gint64 arrivals, gint64 in_flight);

/* Returns: the name of the series that @observation belongs to: "item", "job (latency)". */
const char *pf_causal_context(const PfCausalProfile *self, const PfObservation *observation,
                              PfArena *arena);

/* Returns: @location without the address that early omnitrace put before it. */
const char *pf_causal_plain_location(const char *location);
