/* What the native name of a Caliper metric says about it. A name is operators and a base joined by
 * "#", outermost first: avg#inclusive#sum#time.duration. */
#pragma once

#include "base/arena.h"

/* How the records of one call path become one value. */
typedef enum {
    PF_COMBINE_SUM, /* the metric is additive */
    PF_COMBINE_MIN,
    PF_COMBINE_MAX,
    PF_COMBINE_MEAN, /* weighted by the records' counts */
} PfCombine;

typedef struct {
    const char *native;
    const char *alias; /* its readable name, which may be the native one */
    const char *shown; /* its name in measurements, unique within a run */
    const char *unit;
    PfCombine combine;
    gboolean is_inclusive;
} PfCallMetric;

/* Returns: whether a numeric attribute called @name measures something. */
gboolean pf_is_metric_name(const char *name);

/* Returns: whether the attribute called @name gives the order of siblings. */
gboolean pf_is_order_name(const char *name);

/* @alias and @unit are nullable. @arena owns the result's strings. */
PfCallMetric pf_call_metric_describe(PfArena *arena, const char *native, const char *alias,
                                     const char *unit);

/* Spot's convention: appends " (inc)" to the alias of an inclusive metric. */
void pf_call_metric_mark_inclusive(PfCallMetric *self, PfArena *arena);

/* Returns: whether a job's `metric = NAME` means this one. */
gboolean pf_call_metric_is_called(const PfCallMetric *self, const char *name);

gboolean pf_call_metric_is_gpu_time(const PfCallMetric *self);

/* Returns: what it measures, for sentences: "time", "GPU time", or else its name. */
const char *pf_call_metric_noun(const PfCallMetric *self);
