/* The recorder's insides, shared by the files that fill it and the one that makes a run of it. */
#pragma once

#include "formats/caliper/metric_names.h"
#include "formats/caliper/recorder.h"

#include <math.h>

#define PF_NO_RANK ((guint)G_MAXINT32)
#define PF_NO_ITERATION G_MININT64

/* Consecutive records of one path with the same rank and iteration share a sample. */
typedef struct {
    guint path;
    guint rank : 31;
    guint is_profile : 1; /* otherwise it is of the time series channel */
    gint64 at;
} PfSample;

/* A metric's values, by sample. Those from @length on, and NaNs, are absent. */
typedef struct {
    PfCallMetric metric;
    double *values;  /* for a mean, the weighted sums */
    double *weights; /* for a mean only */
    guint length;
    gboolean is_in_profile;
} PfTally;

struct PfAttribute {
    PfDeclaration declared;
    gboolean is_metric, is_stack, is_channel, is_label, begins_event, ends_event;
    guint8 leaf_priority; /* 0 if it is no leaf */
    guint8 marks;         /* a bit for each PfRecorderMark that it sets */
    PfTally *tally;       /* (nullable): until a record carries it */
};

typedef struct {
    guint last_sample; /* plus one */
    bool is_in_profile, is_in_series, is_gpu;
    double slot;       /* infinite if there is none */
    double entered_at; /* NaN outside a traced call */
} PfPathState;

typedef struct {
    guint path;
    double duration;
} PfTracedCall;

struct PfRecorder {
    const PfReadOptions *options;
    PfArena *arena;
    PfCallRun *run;
    PfPaths *paths;
    GArray *states;     /* PfPathState, by path; it grows on demand */
    GArray *samples;    /* PfSample */
    GPtrArray *tallies; /* PfTally, in order of appearance */
    GHashTable *tallies_by_name;
    GHashTable *ranks; /* a set of numbers */
    guint last_rank;
    gboolean has_unranked_record;
    GHashTable *labels; /* path -> the set of its records' label paths */
    GArray *calls;      /* PfTracedCall */
};

/* The leaf that is a sampled function; those of higher priority are GPU activities. */
#define PF_SAMPLED_LEAF_PRIORITY 1

PfPathState *pf_recorder_state(PfRecorder *self, guint path);
void pf_recorder_add_labels(PfRecorder *self, guint path, guint labels);
gboolean pf_recorder_check_limits(const PfRecorder *self, size_t metric_count, GError **error);

/* Returns: (transfer none): the tally of the metric @native, which is added if it is new. */
PfTally *pf_recorder_tally(PfRecorder *self, const char *native, const char *alias,
                           const char *unit);

/* For a mean, @value has been multiplied by @weight. */
void pf_tally_add(PfTally *tally, guint sample, double value, double weight);

/* Folds @value into *@total, which starts as NaN. A mean is folded as a sum. */
static inline void pf_combine(PfCombine how, double *total, double value)
{
    if (isnan(*total))
        *total = value;
    else if (how == PF_COMBINE_MIN)
        *total = MIN(*total, value);
    else if (how == PF_COMBINE_MAX)
        *total = MAX(*total, value);
    else
        *total += value;
}
