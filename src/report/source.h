/* A source: the files of one [source] section, and all that was learnt from them. */
#pragma once

#include "io/files.h"
#include "job/settings.h"

typedef struct PfFormat PfFormat;

typedef struct {
    const char *subject;
    const char *context;
    const char *metric;
    const char *unit;
    double value;
} PfMeasurement;

typedef struct {
    const char *path;
    const char *reason;
} PfSkippedFile;

/* Sources are read in parallel; each is touched by one thread at a time. */
typedef struct {
    PfArena *arena;
    const char *name;        /* NAME, or NAME/VALUE after split-by */
    const char *split_value; /* (nullable): VALUE */
    const PfSettings *settings;
    const PfFormat *format; /* NULL only if the source failed before it was recognised */
    GPtrArray *files;       /* PfFile */
    GArray *skipped;        /* PfSkippedFile */
    GPtrArray *warnings;    /* strings */
    const char *failure;    /* (nullable): why it could not be read */
    gpointer model;         /* the kind's own; hand it to the arena */
    GArray *measurements;   /* PfMeasurement */
} PfSource;

/* @settings must outlive the source. */
PfSource *pf_source_new(const PfSettings *settings, const PfFormat *format);

/* Returns: (transfer full): an empty source that is the part @value of @whole. */
PfSource *pf_source_new_part(const PfSource *whole, const char *value);
void pf_source_free(PfSource *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfSource, pf_source_free)

void pf_source_warn(PfSource *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Takes the file at @index out of the files; the report lists it unless @reason is NULL. */
void pf_source_skip_file(PfSource *self, guint index, const char *reason);

/* Marks the source as failed and drops its measurements. */
void pf_source_fail(PfSource *self, const char *reason);

/* Adds a measurement, unless @value is not finite. Its key must be new. The strings are borrowed:
 * use literals, the model's or the arena's. */
void pf_measure(PfSource *self, const char *subject, const char *context, const char *metric,
                double value, const char *unit);
