/* A source: the files of one [source] section, and all that was learnt from them. */
#pragma once

#include "io/files.h"
#include "job/settings.h"
#include "report/watched.h"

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

/* A condition of the measuring that must be alike on two sides: a cluster, a build type. */
typedef struct {
    const char *name;
    const char *value;
} PfCondition;

/* Sources are read in parallel; each is touched by one thread at a time. */
typedef struct PfSource {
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
    GArray *gaps;           /* PfMeasurement: what a subject with no data would have given */
    /* Where contexts name runs, tonight's: a limit without a context takes their median. */
    GHashTable *tonight_contexts;
    /* PfMeasurement: of tonight's runs that measurements.csv leaves out; fill it if has_limits */
    GArray *unlisted;
    GArray *conditions;   /* PfCondition, of tonight's runs */
    GPtrArray *watched;   /* PfWatched, of all tonight's runs and no others */
    GArray *nights;       /* see pf_source_night */
    guint earlier_nights; /* how many its runs go back; see PfKind.watch_nights */

    /* Set before it is analysed */
    gboolean is_only_baseline; /* others are judged against it, while it has no baseline itself */
    gboolean has_limits;
    gboolean has_reference; /* a limit, a baseline or a history may judge it */

    /* Set when it is judged */
    const struct PfSource *baseline; /* (nullable): never one that has failed */
    GPtrArray *checks;               /* PfCheck, worst first */
    GPtrArray *unjudged;             /* strings: what kept it from being judged, and the mend */
} PfSource;

/* @settings must outlive the source. */
PfSource *pf_source_new(const PfSettings *settings, const PfFormat *format);

/* Returns: (transfer full): an empty source that is the part @value of @whole. */
PfSource *pf_source_new_part(const PfSource *whole, const char *value);
void pf_source_free(PfSource *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfSource, pf_source_free)

void pf_source_warn(PfSource *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Says what keeps the source from being judged rightly, and how to mend it. Unlike a warning, this
 * stands on page one and is printed under -q too. */
void pf_source_unjudged(PfSource *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* An empty @value is left out. The strings are borrowed, as a measurement's are. */
void pf_source_add_condition(PfSource *self, const char *name, const char *value);

/* Takes the file at @index out of the files; the report lists it unless @reason is NULL. */
void pf_source_skip_file(PfSource *self, guint index, const char *reason);

/* Returns: the size of its files on disk; 0 if it has failed. */
gint64 pf_source_bytes(const PfSource *self);

/* Marks the source as failed and drops its measurements. */
void pf_source_fail(PfSource *self, const char *reason);

/* Adds a measurement, unless @value is not finite. Its key must be new. The strings are borrowed:
 * use literals, the model's or the arena's. */
void pf_measure(PfSource *self, const char *subject, const char *context, const char *metric,
                double value, const char *unit);

/* Declares that @subject gave no data for @metric, so that a limit on it fails. */
void pf_measure_gap(PfSource *self, const char *subject, const char *context, const char *metric,
                    const char *unit);

/* Returns: whether the job says `baseline = earlier-runs`. */
gboolean pf_source_compares_earlier_runs(const PfSource *self);

/* Returns: whether @watched is to be judged, by its rule and the source's `watch` and `unwatch`. */
gboolean pf_source_watches(const PfSource *self, const PfWatched *watched);
