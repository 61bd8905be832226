/* Timed runs of benchmarks under collectors, what those recorded, and the builder of both. */
#pragma once

#include "base/arena.h"

#define PF_SOLO "solo"
#define PF_NO_ITERATION (-1)
#define PF_QUARTERS 3

/* A monitoring tool. */
typedef struct {
    const char *name;
    const char *short_name; /* for a narrow column */
    gboolean is_unknown;    /* the runs do not say what monitored them, so they have no overhead */
    gboolean counts_events; /* its samples are counts since the previous one, and add up */
    gboolean rounds_up;     /* it notices only once a second that a run has ended */
} PfCollector;

typedef struct {
    double time_s; /* since the run began */
    double value;
} PfTimedSample;

typedef enum {
    PF_TIME_PERCENT,
    PF_TOTAL_TIME_NS,
    PF_TOTAL_SIZE_MB,
    PF_CALLS,
    PF_SUMMARY_FIGURE_COUNT,
} PfSummaryFigure;

/* A kernel, an API call or a kind of copy in a summary of a GPU trace. */
typedef struct {
    const char *name;
    double figures[PF_SUMMARY_FIGURE_COUNT]; /* NaN if absent */
} PfSummaryEntry;

typedef struct PfTimedRun PfTimedRun;

/* A time series or a summary of one run. */
typedef struct {
    const char *column;
    const char *unit;  /* of a series; "" if unknown */
    const char *topic; /* of a summary, in words */
    guint rank;        /* of a summary: the lowest is shown first */
    gboolean is_summary;
    size_t count;            /* of the samples or the entries */
    PfSummaryEntry *entries; /* a name may repeat */
    PfTimedSample *samples;  /* the valid ones, in any order until the run is closed */
    size_t missing_samples;

    /* Set when the run is closed. A long series then keeps only the samples that are needed to draw
     * it, and to interpolate it exactly at each whole percent of the run. */
    const PfTimedRun *run;
    size_t valid_samples;
    double sum, min, max;            /* of their values */
    double integral;                 /* of the values over time, by trapezoids */
    double end_s;                    /* the time of the last */
    double at_quarters[PF_QUARTERS]; /* the values at 25, 50 and 75% of the run */
} PfRecording;

struct PfTimedRun {
    const char *benchmark;
    const char *set; /* PF_SOLO, or the benchmarks that ran together, joined by ":" */
    PfCollector collector;
    guint file;
    gint64 iteration;  /* from 0 in its file; with PF_NO_ITERATION it is one of its own */
    double duration_s; /* NaN if unknown */
    gboolean has_failed;
    GPtrArray *recordings; /* (nullable): PfRecording */
    guint replicate;       /* its number in the run's group; set by the analysis */
};

typedef struct PfCampaignFigures PfCampaignFigures;

typedef struct {
    const char *reference;      /* the name of the collector that only times a run */
    GPtrArray *runs;            /* PfTimedRun, in the order of the files */
    PfCampaignFigures *figures; /* NULL until it is analysed */
} PfCampaign;

/* The arena of each of these three owns its result. All strings are borrowed. */
PfCampaign *pf_campaign_new(PfArena *arena, const char *reference);

/* Returns: a solo run with no iteration, duration or recording. */
PfTimedRun *pf_timed_run_new(PfArena *arena, guint file);

/* Returns: a recording of @run, with room for @capacity entries or samples but none yet. */
PfRecording *pf_timed_run_record(PfTimedRun *run, PfArena *arena, const char *column,
                                 gboolean is_summary, size_t capacity);

/* Call once @run has its duration and recordings. The sooner, the less memory is held. */
void pf_timed_run_close(PfTimedRun *run);

/* Returns: the length of the run as the series @self, which has a sample, shows it. */
double pf_recording_length_s(const PfRecording *self);

/* Returns: the series' value at the whole @percent of that length. */
double pf_recording_at_percent(const PfRecording *self, double percent);
