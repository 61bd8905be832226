/* The latencies of one source as they were logged, and the builder through which a reader gives
 * them: request by request with their spans, or a whole track at a time. */
#pragma once

#include "kinds/latency/track.h"
#include "report/source.h"

/* The subject of what concerns the whole source. */
#define PF_WHOLE_SOURCE "all"

/* Every format of this kind declares these, with the default that suits it. */
/* clang-format off */
#define PF_TRIMMING_KEYS(fallback)                                                                 \
    {"skip-first", PF_KEY_COUNT, fallback,                                                         \
     "how many records to drop at the start of each file, for each path or kind of request",       \
     .max = 1e9},                                                                                  \
    {"discard-last", PF_KEY_COUNT, fallback,                                                       \
     "how many records to drop at the end of each file, for each path or kind of request",         \
     .max = 1e9}
/* clang-format on */

/* What a format's latencies are of. The nouns are singular, and take an "s". */
typedef struct {
    const char *title;   /* "Pipelines" */
    const char *subject; /* "path" */
    const char *sample;  /* "sample" */
    const char *stage;   /* "operator" */
    const char *method;  /* a sentence or two on what a latency and a stage are */
    /* Stages of one name in two subjects are one thing, as an operator is but "waiting" is not. */
    gboolean shares_stages;
    /* Frames pass through chains of operators, and every path is meant to be there each night. */
    gboolean is_pipeline;
    /* Only some may have been kept, and the log does not say by which rule. */
    gboolean may_be_sampled;
} PfTraffic;

/* A subject's trips in one part of a file. */
typedef struct {
    const PfLatencyTrack *track;
    guint file;          /* its position among the source's files */
    size_t lines_before; /* add it to a trip's line */
} PfStretch;

typedef struct {
    GArray *stretches; /* PfStretch; those of one file are in its order */
    const char *name;  /* (nullable): in place of its tracks' key */
    size_t trip_count;
    gboolean is_total;     /* it repeats the requests of other subjects */
    gboolean is_unordered; /* only the starts tell the order of its trips */
} PfSubjectLog;

/* A figure about the reading, such as the number of duplicates. */
typedef struct {
    const char *metric;
    size_t count;
} PfLogCount;

typedef struct {
    /* A reader may set these. */
    guint *run_of_file; /* numbers below that of the files; at first each is a run of its own */
    double repeat_window_ns; /* the trips of one message differ by no more than this */
    double resolution_ns;    /* latencies are rounded to multiples of this */
    gboolean tells_failures;
    /* Requests that got no response are not logged. The others say if they opened a connection. */
    gboolean omits_unanswered;
    gboolean is_unordered; /* see PfSubjectLog */

    const PfTraffic *traffic;
    GArray *budgets_ms; /* double */
    GArray *counts;     /* PfLogCount */
    /* The analysis drops the trips, and leaves the profile in their place. */
    GPtrArray *subjects; /* PfSubjectLog, in order of first appearance */
    GHashTable *by_key;  /* private */
    GPtrArray *tracks;   /* private */
    struct PfLatencyProfile *profile;
} PfLatencyLog;

/* Returns: an empty log, which is now the model of @source. */
PfLatencyLog *pf_latency_log_new(PfSource *source, const PfTraffic *traffic);

/* Adds a time that a frame may take, unless the log has it already. */
void pf_latency_log_add_budget(PfLatencyLog *self, double budget_ms);

/* Makes @metric a measurement of the whole source. */
void pf_latency_log_count(PfLatencyLog *self, const char *metric, size_t count);

/* Takes over @track. Returns: its subject. */
PfSubjectLog *pf_latency_log_add_track(PfLatencyLog *self, PfLatencyTrack *track, guint file,
                                       size_t lines_before);

/* Frees the subjects with their trips. */
void pf_latency_log_drop_trips(PfLatencyLog *self);

typedef struct {
    const char *subject;
    const char *id; /* (nullable); the requests of a subject all have one, or none has */
    guint file;
    size_t line;     /* 0 if unknown */
    double start_ns; /* NaN if unknown */
    double latency_ns;
    gboolean has_failed;
    gboolean opened_connection;
    gboolean adds_to_total; /* it is pooled with those of the other subjects too */

    /* The spans that make up its latency. The names are distinct, and outlive the source; equal
     * names are one pointer. */
    const char *const *span_names;
    const double *spans_ns;
    size_t span_count;
} PfRequest;

/* Gathers requests into tracks. Each thread can fill a batch of its own. */
typedef struct PfRequestBatch PfRequestBatch;

#define PF_SUBJECT_LIMIT 1000000

PfRequestBatch *pf_request_batch_new(void);
void pf_request_batch_free(PfRequestBatch *self);

/* Returns: FALSE with @error set if the batch has more subjects than the limit. */
gboolean pf_request_batch_add(PfRequestBatch *self, const PfRequest *request, GError **error);

/* Moves the requests of @batch, which can then only be freed, into the log. */
void pf_latency_log_add_batch(PfLatencyLog *self, PfRequestBatch *batch);
