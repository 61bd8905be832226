/* A source's runs side by side: each run weighed, and which of them are compared. */
#pragma once

#include "kinds/calltree/analysis/side.h"
#include "report/source.h"

#define PF_RUN_SUBJECT "[run]"

typedef struct PfCallAnalysis {
    const PfCallMetric *metric; /* (nullable): the main one */
    const PfCallIndex *index;
    GPtrArray *profiles; /* PfCallProfile, oldest first */
    const PfCallProfile *newest;
    GPtrArray *alike;   /* those like the newest that have the metric */
    GPtrArray *tonight; /* those of them that are tonight's */
    GPtrArray *earlier; /* the most recent of the others */

    const PfCallSide *side; /* tonight's */
    /* The same as it is compared: in percent of the total, if the runs are of a fixed length. */
    const PfCallSide *compared_side;
    gboolean compares_shares;
    double elapsed, outside, samples; /* tonight's medians of those of PfCallProfile */
    gboolean sums_threads;            /* the total of some run like the newest is no elapsed time */

    /* Tonight's PfRegions that are charted or watched, by exclusive value */
    const GArray *top_regions;
    guint region_count; /* of all that tonight's runs have */

    /* Set once the source is judged */
    const struct PfCallDifferences *differences; /* (nullable) */
} PfCallAnalysis;

/* The kind's `analyse`. */
gboolean pf_calltree_analyse(PfSource *source, GError **error);

const PfCallAnalysis *pf_call_analysis_of(const PfSource *source);

/* Returns: the unit of the compared side. */
const char *pf_compared_unit(const PfCallAnalysis *self);
