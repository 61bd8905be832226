/* Turns Caliper's records into a run. Every reader feeds one: it declares attributes, builds each
 * record's context from its entries, and hands it over with the record's numbers. */
#pragma once

#include "kinds/calltree/builder.h"

/* What the job says about reading. */
typedef struct {
    const char *series;        /* the attribute that numbers iterations */
    const char *const *labels; /* NULL-terminated: the attributes to show in the tree table */
    gboolean shows_native_names;
    gboolean marks_inclusive; /* Spot's " (inc)" */
} PfReadOptions;

/* An attribute as a file declares it. */
typedef struct {
    const char *name;
    const char *alias, *unit; /* (nullable) */
    gboolean is_nested;       /* part of the call path */
    gboolean is_measured;     /* numeric, stored in records, and not global */
} PfDeclaration;

typedef struct PfAttribute PfAttribute;
typedef struct PfRecorder PfRecorder;

/* The numbers in a record that say where and when it was taken, and of how many measurements. */
typedef enum {
    PF_MARK_RANK,
    PF_MARK_SERIES,
    PF_MARK_BLOCK,
    PF_MARK_SLOT,
    PF_MARK_COUNT,
    PF_MARK_TIME,
    PF_MARKS,
} PfRecorderMark;

typedef enum {
    PF_CHANNEL_UNSTATED,
    PF_CHANNEL_PROFILE,
    PF_CHANNEL_TIME_SERIES,
    PF_CHANNEL_OTHER,
} PfChannel;

/* What a sequence of (attribute, value) entries says about a record. A node keeps that of its
 * chain, so a chain that many records share is walked once. Start from {0}. */
typedef struct {
    guint regions, stack; /* paths */
    guint leaf, event;    /* paths of one name */
    guint labels;         /* a path of alternating attribute names and values */
    guint8 leaf_priority;
    guint8 channel;   /* PfChannel */
    guint8 has_marks; /* a bit for each PfRecorderMark */
    bool ends_event, is_on_worker;
    double marks[PF_MARKS];
} PfContext;

typedef struct {
    PfAttribute *attribute;
    double value;
} PfReading;

/* @options must outlive the recorder. */
PfRecorder *pf_recorder_new(const PfReadOptions *options);
void pf_recorder_free(PfRecorder *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfRecorder, pf_recorder_free)

PfCallBuilder *pf_recorder_builder(const PfRecorder *self);

/* Returns: (transfer none): the run so far, for its metadata. */
PfCallRun *pf_recorder_run(const PfRecorder *self);

/* Returns: (transfer none): the attribute, which lives as long as the recorder. */
PfAttribute *pf_recorder_declare(PfRecorder *self, const PfDeclaration *declaration);

/* Returns: whether a number of @self is a reading that leaves the context as it is. */
gboolean pf_attribute_is_plain_metric(const PfAttribute *self);

/* Appends an entry to @context. @number is NaN unless the value is one, and then @text may be NULL.
 * Returns: whether the entry is a metric's value, which belongs among the record's readings. */
gboolean pf_recorder_enter(PfRecorder *self, PfContext *context, const PfAttribute *attribute,
                           const char *text, double number);

/* Appends all entries of @more to @context. */
void pf_recorder_join(PfRecorder *self, PfContext *context, const PfContext *more);

/* Adds a record. It fails past a limit, or if the rank or iteration is no fitting whole number. */
gboolean pf_recorder_add(PfRecorder *self, const PfContext *context, const PfReading *readings,
                         size_t count, GError **error);

/* Call after a file's last record. Records with no rank get the lowest, or else @fallback_rank. */
void pf_recorder_close(PfRecorder *self, guint fallback_rank);

/* Returns: (transfer full): the run. The recorder can only be freed afterwards. */
PfCallRun *pf_recorder_finish(PfRecorder *self);
