/* What the flow logs of one source show: the model behind its measurements and its section. */
#pragma once

#include "formats/holoscan/flow_log.h"
#include "kinds/latency/analysis/statistic.h"

#define PF_WORST_SAMPLES 10
#define PF_MOST_TIMELINES 4

/* An operator or an edge, with its mean time over all of a path's samples, its body and its tail.
 * Without a body, body_ms and tail_share are NaN. */
typedef struct {
    const char *label; /* "operator A" or "edge A -> B" */
    const char *from;  /* the operator, or the start of the edge */
    const char *to;    /* NULL for an operator */
    double mean_ms, body_ms, tail_ms;
    double tail_share; /* percent of the latency's excess in the tail */
} PfStage;

/* The occurrences of an operator or an edge. */
typedef struct {
    const char *from, *to; /* as in PfStage */
    size_t count;
    double sum_ns, max_ns;
} PfHopTally;

typedef struct {
    guint file;
    size_t line;
    double latency_ms;
    const PfStage *stage; /* the one that most exceeded its usual time */
    double stage_ms;
} PfWorstSample;

typedef struct {
    double seconds; /* since the start of the file's first trip along the path */
    double latency_ms;
} PfMoment;

/* A path's latency over the course of one file, thinned to the extremes of short stretches. */
typedef struct {
    guint file;
    GArray *moments;               /* PfMoment, in order of time; trimmed records too */
    double kept_from_s, kept_to_s; /* the first and last sample */
} PfLatencyTimeline;

typedef struct {
    PfArena *arena;
    const char *subject; /* the names joined by " -> " */
    const char *const *names;
    size_t hop_count;
    PfDistribution latency;
    size_t longest_file; /* the most records that one file has of it, before trimming */
    GPtrArray *watched;  /* PfWatched: one for each of the profile's metrics, then the frame rate */

    /* The rest needs samples. */
    double frame_rate; /* per second and instance; NaN if it cannot be told */
    size_t tail_count;
    double body_ms, tail_ms; /* mean latencies; the body may be empty, and its mean NaN */
    size_t negative_edges;
    GPtrArray *stages; /* PfStage, in the path's order */
    GArray *tallies;   /* PfHopTally, one for each position in the path */
    GArray *worst;     /* PfWorstSample, slowest first */
    GArray *timelines; /* PfLatencyTimeline; the first is of the file with the slowest sample */
} PfLatencyPath;

typedef struct {
    PfStatistic statistic;
    const char *name;
    gboolean is_measured; /* p95 and p99 are watched even if `percentiles` leaves them out */
} PfLatencyMetric;

typedef struct {
    size_t skip_first, discard_last;
    GArray *metrics;    /* PfLatencyMetric */
    GArray *budgets_ms; /* double */
    guint *run_of_file;
    guint run_count;
    PfRecordCounts counts;
    size_t negative_edges;
    GPtrArray *paths; /* PfLatencyPath, in order of first appearance */
    GHashTable *path_of_subject;
    GPtrArray *graph; /* PfHopTally of each operator and edge, over all paths; a count may be 0 */
} PfLatencyProfile;

/* Reads the source's files, and makes the profile its model. The single trips are not kept. */
gboolean pf_latency_profile_read(PfSource *source, GError **error);

/* Returns: (nullable): the path of that @subject. */
const PfLatencyPath *pf_latency_profile_find(const PfLatencyProfile *self, const char *subject);

/* Returns: (nullable): the stage with the largest share of the tail; NULL without a body. */
const PfStage *pf_tail_culprit(const PfLatencyPath *path);
