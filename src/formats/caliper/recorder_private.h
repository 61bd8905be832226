/* The recorder's insides, shared by the files that fill it. */
#pragma once

#include "formats/caliper/metric_names.h"
#include "formats/caliper/recorder.h"

#include <math.h>

struct PfAttribute {
    PfDeclaration declared;
    gboolean is_metric, is_stack, is_channel, is_label, begins_event, ends_event, tells_thread;
    guint8 leaf_priority; /* 0 if it is no leaf */
    guint8 marks;         /* a bit for each PfRecorderMark that it sets */

    /* Set once a record with a path carries it */
    PfCallTally *column;
    gboolean is_exclusive, is_inclusive_sum;
    gboolean is_on_regions; /* in some record that has no leaf */

    double outside; /* its sum over the records with no path; NaN if there is none */
};

struct PfRecorder {
    const PfReadOptions *options;
    PfArena *arena;
    PfCallBuilder *builder;
    PfPaths *paths;       /* the builder's */
    GPtrArray *outside;   /* the PfAttributes that have such a sum */
    GArray *entered_at;   /* double, by path: NaN outside a traced call; it grows on demand */
    GArray *leaf_records; /* see inclusive_leaves.c; NULL until there is one */
};

/* The leaf that is a sampled function; those of higher priority are GPU activities. */
#define PF_SAMPLED_LEAF_PRIORITY 1

/* Gives the builder a record at @place. Its readings' attributes have their columns. */
void pf_recorder_store(PfRecorder *self, const PfCallPlace *place, const PfContext *context,
                       const PfReading *readings, size_t count);

/* A record with a leaf and an inclusive sum can be stored only once all have been read. */
void pf_recorder_hold_leaf(PfRecorder *self, const PfCallPlace *place, const PfContext *context,
                           const PfReading *readings, size_t count);
void pf_recorder_store_leaves(PfRecorder *self);
