/* What the latencies of one source show: the figures behind its measurements and its section. */
#pragma once

#include "kinds/latency/analysis/statistic.h"
#include "kinds/latency/model.h"

#define PF_WORST_SAMPLES 10
#define PF_MOST_TIMELINES 4

/* The occurrences of a stage. */
typedef struct {
    const char *from; /* the operator or span, or the start of an edge */
    const char *to;   /* (nullable): the end of an edge, which is a wait between operators */
    size_t count;
    double sum_ns, max_ns;
    double mean_ms; /* of an occurrence; only in the profile's graph */
} PfStageTally;

/* A stage of a path, with its mean time over all of the path's samples, its body and its tail.
 * Without a body, body_ms and tail_share are NaN. */
typedef struct {
    const char *label;     /* "operator A", "edge A -> B", "span A" */
    const char *from, *to; /* as in its tally */
    PfStageTally tally;
    double mean_ms, body_ms, tail_ms;
    double tail_share; /* percent of the latency's excess in the tail */
    /* The medians over the runs of its mean in the run, and in that run's own tail. */
    double typical_ms, typical_tail_ms;
} PfStage;

typedef struct {
    guint file;
    size_t line;    /* 0 if unknown */
    const char *id; /* (nullable) */
    double latency_ms;
    const PfStage *stage; /* (nullable): the one that most exceeded its usual time */
    double stage_ms;
} PfWorstSample;

typedef struct {
    double time; /* seconds into the file, or the trip's number if the file has no times */
    double latency_ms;
} PfMoment;

/* A path's latency over the course of one file, thinned to the extremes of short stretches. */
typedef struct {
    guint file;
    gboolean has_times;
    GArray *moments;           /* PfMoment, in order of time; trimmed records too */
    double kept_from, kept_to; /* the first and last sample */
} PfLatencyTimeline;

/* What one run has of a path. */
typedef struct {
    guint run;
    size_t count, failures;
} PfRunCount;

/* A subject: a chain of operators, or a kind of request, which has just one name. */
typedef struct {
    PfArena *arena;
    const char *subject; /* the names joined by " -> " */
    const char *const *names;
    size_t hop_count;
    gboolean is_total; /* it pools the other subjects */
    PfDistribution latency;
    size_t longest_file;       /* the most records that one file has of it, before trimming */
    size_t clock_steps;        /* samples that were left out for their impossible times */
    gboolean hides_unanswered; /* requests without a response may have left no trace */
    size_t failures;
    double error_rate; /* percent; NaN without samples, or if the log does not tell */
    GArray *runs;      /* PfRunCount of each run that has samples */

    /* Of all runs together; NaN without samples. */
    double *figures_ms;  /* one for each of the profile's metrics */
    double *over_budget; /* percent, one for each of the log's budgets */
    double frame_rate;   /* per second and instance; NaN if it cannot be told */
    GPtrArray *watched;  /* PfWatched: first one for each of the profile's metrics */

    /* The rest needs samples. */
    size_t tail_count;
    double body_ms, tail_ms; /* mean latencies; the body may be empty, and its mean NaN */
    size_t negative_edges;
    GPtrArray *stages;      /* PfStage, in the path's order; there may be none */
    const PfStage *culprit; /* (nullable): of several stages, that with most of the tail */
    GArray *worst;          /* PfWorstSample, slowest first */
    GArray *timelines;      /* PfLatencyTimeline; the first is of the file with the slowest */
} PfLatencyPath;

typedef struct {
    PfStatistic statistic;
    const char *name;
    gboolean is_measured; /* p95 and p99 are watched even if `percentiles` leaves them out */
} PfLatencyMetric;

typedef struct PfLatencyProfile {
    const PfLatencyLog *log;
    size_t skip_first, discard_last;
    GArray *metrics;                                            /* PfLatencyMetric */
    size_t sample_count, failures, negative_edges, clock_steps; /* over all paths */
    gboolean pools_rare_subjects; /* there were too many to keep apart */
    GPtrArray *paths;             /* PfLatencyPath, in order of first appearance */
    GHashTable *path_of_subject;
    /* PfStageTally of a pipeline's operators and edges, over all paths; a count may be 0. */
    GPtrArray *graph;
} PfLatencyProfile;

/* Turns the trips of the source's log into its profile. */
void pf_latency_profile_build(PfSource *source);

static inline const PfLatencyProfile *pf_latency_profile(const PfSource *source)
{
    return ((const PfLatencyLog *)source->model)->profile;
}

/* Returns: (nullable): the path of that @subject. */
const PfLatencyPath *pf_latency_profile_find(const PfLatencyProfile *self, const char *subject);

/* Returns: whether @path is the total of just one other. */
static inline gboolean pf_latency_path_is_copy(const PfLatencyProfile *self,
                                               const PfLatencyPath *path)
{
    return path->is_total && self->paths->len == 2;
}

/* Returns: the position of @statistic among the metrics; -1 if the job did not ask for it. */
int pf_latency_metric_index(const PfLatencyProfile *self, PfStatistic statistic);
