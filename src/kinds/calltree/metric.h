/* What a column of a call tree means. The reader says so; the kind never looks into its names. */
#pragma once

#include <glib.h>

/* How the records of one call path become one value. */
typedef enum {
    PF_COMBINE_SUM, /* the metric is additive */
    PF_COMBINE_MIN,
    PF_COMBINE_MAX,
    PF_COMBINE_MEAN, /* weighted by the records' counts */
} PfCombine;

typedef enum {
    PF_MEASURES_AMOUNT,     /* any other cost: cycles, bytes, calls, a weight of unknown unit */
    PF_MEASURES_TIME,       /* elapsed on each thread; threads that ran at once are added up */
    PF_MEASURES_CPU_TIME,   /* on any processor: always a sum over threads, never elapsed time */
    PF_MEASURES_GPU_TIME,   /* of kernels and copies */
    PF_MEASURES_SAMPLES,    /* how many were taken */
    PF_MEASURES_ITERATIONS, /* the length of a series' block, which each of its rows may repeat */
    PF_MEASURES_LEVEL,      /* a reading or a rate, such as memory in use or power: no cost */
} PfCallQuantity;

/* How the profiler has already reduced a metric over ranks. */
typedef enum {
    PF_OVER_RANKS_NONE,
    PF_OVER_RANKS_SUM,
    PF_OVER_RANKS_MEAN, /* this and the next two cover only the ranks that entered the region */
    PF_OVER_RANKS_MIN,
    PF_OVER_RANKS_MAX,
} PfOverRanks;

typedef struct {
    const char *native;     /* its name in the file, unique within a run */
    const char *alias;      /* its readable name, which may be the native one */
    const char *shown;      /* its name in measurements, unique within a run */
    const char *other_name; /* (nullable): one more that a job may call it by */
    const char *unit;
    PfCallQuantity measures;
    PfCombine combine;
    gboolean is_inclusive;
    /* Of the additive metrics, the first with the highest weighs the tree unless the job chooses.
     * One with 0 is never the default. */
    guint preference;
    /* These two count only in a run that has `summarised_ranks`. */
    PfOverRanks over_ranks;
    const char *summarises; /* (nullable): shared by the sum, mean, min and max of one quantity */
} PfCallMetric;

/* Returns: whether a job's `metric = NAME` means this one. */
gboolean pf_call_metric_is_called(const PfCallMetric *self, const char *name);

/* Returns: whether it is a time of any sort. Its unit may still be unknown. */
gboolean pf_call_metric_is_time(const PfCallMetric *self);
gboolean pf_call_metric_is_gpu_time(const PfCallMetric *self);

/* Returns: what it measures, for sentences: "time", "CPU time", "GPU time", or else its name. */
const char *pf_call_metric_noun(const PfCallMetric *self);
