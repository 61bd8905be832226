/* One run of one benchmark under one collector, and what the collector recorded. */
#pragma once

#include <glib.h>

#define PF_SOLO "solo"
#define PF_BASELINE_COLLECTOR "TTCCollector"
#define PF_UNKNOWN_COLLECTOR "unknown"

typedef struct {
    double time_s; /* since the run began */
    double value;
} PfMantisSample;

typedef enum {
    PF_TIME_PERCENT,
    PF_TOTAL_TIME_NS,
    PF_TOTAL_SIZE_MB,
    PF_CALLS,
    PF_SUMMARY_FIGURE_COUNT,
} PfSummaryFigure;

/* A kernel, an API call or a kind of copy in a summary from Nsight Systems. */
typedef struct {
    const char *name;
    double figures[PF_SUMMARY_FIGURE_COUNT]; /* NaN if absent */
} PfSummaryEntry;

typedef struct PfMantisRun PfMantisRun;

/* What one cell holds: a time series or a summary. */
typedef struct {
    const char *column;
    const PfMantisRun *run; /* set by the analysis */
    gboolean is_summary;
    size_t count;            /* of the samples or the entries */
    PfSummaryEntry *entries; /* a name may repeat */
    PfMantisSample *samples; /* the valid ones, in order of time */
    size_t missing_samples;
    double sum, min, max; /* of the samples' values */
    double integral;      /* of the values over time, by trapezoids */
} PfRecording;

struct PfMantisRun {
    const char *benchmark, *set, *collector;
    guint file;
    gint64 iteration;
    double duration_s;     /* NaN if unknown; not above 0 if the command failed */
    GPtrArray *recordings; /* (nullable): PfRecording */
    guint replicate;       /* its number in the run's group; set by the analysis */
};
