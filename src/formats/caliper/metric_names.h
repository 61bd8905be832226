/* What the native name of a Caliper metric says about it. A name is operators and a base joined by
 * "#", outermost first: avg#inclusive#sum#time.duration. */
#pragma once

#include "base/arena.h"
#include "kinds/calltree/metric.h"

/* The spot recipe's "Total time" and "Avg time/rank". */
#define PF_SUMMARY_TOTAL "sum#inclusive#sum#time.duration"
#define PF_SUMMARY_AVERAGE "avg#inclusive#sum#time.duration"

/* Returns: whether a numeric attribute called @name measures something. */
gboolean pf_is_metric_name(const char *name);

/* Returns: whether the attribute called @name gives the order of siblings. */
gboolean pf_is_order_name(const char *name);

/* @alias and @unit are nullable. The result borrows from them, from @native and from @arena. */
PfCallMetric pf_caliper_metric(PfArena *arena, const char *native, const char *alias,
                               const char *unit);

/* Spot's convention: appends " (inc)" to the alias of an inclusive metric. */
void pf_caliper_mark_inclusive(PfCallMetric *metric, PfArena *arena);
