/* What the database has of each series of one source. Series that differ only in a unit that can be
 * converted are one. */
#pragma once

#include "history/store.h"
#include "history/trend.h"

typedef struct PfRecord {
    PfTrend trend;                /* in the unit of its series */
    const PfWatched *tonight;     /* (nullable) */
    const PfStoredSeries *stored; /* (nullable): the newest of those that it has */
    double stored_factor;         /* from that one's unit */
    const char *lost_unit;        /* (nullable): one that it had, and that cannot be converted */
    /* (nullable): the last run before the trend's that gave it a value */
    const PfPastRun *last_run;
    double last_value;
    double error_logs, error_count; /* of the errors that were read */
    struct PfRecord *successor;     /* (nullable): the one that has its values, after a rename */
} PfRecord;

typedef struct {
    PfDatabase *database;
    PfArena *arena;
    gint64 source;
    GPtrArray *list;    /* PfRecord: tonight's in their order, and then the others, newest first */
    GArray *stored;     /* PfStoredSeries */
    GHashTable *by_key; /* a series -> its PfRecord; see pf_watched_index */
    GArray *links;      /* private */
} PfRecords;

/* @tonight (nullable) holds PfWatched. @arena owns the result. */
PfRecords *pf_records_new(PfDatabase *database, gint64 source, const GPtrArray *tonight,
                          PfArena *arena);

/* Returns: (nullable): the record of the stored series @id, with the @factor to its unit. */
PfRecord *pf_records_find(const PfRecords *self, gint64 id, double *factor);

/* Makes the stored values of @former, which are yet to be read, those of @successor.
 * Returns: whether their units allow that. */
gboolean pf_records_merge(const PfRecords *self, PfRecord *former, PfRecord *successor);

/* Gives @record room for @capacity values, all NaN, unless it has it. */
void pf_record_make_room(PfRecord *record, size_t capacity);

typedef struct {
    gint64 first_id, last_id; /* of the series to read */
    size_t capacity;          /* of the records' values */
    gboolean wants_errors;
} PfPointQuery;

/* Puts the values of @run at @place of their records. */
void pf_records_read(const PfRecords *self, const PfPointQuery *query, gint64 run, size_t place);

/* Returns: the source's PfPastRuns from @first_run on, or from the start if that is 0, and up to
 * but without the run of @date and @label, or to the end if @date is NULL. Of consecutive runs with
 * the same inputs only the last is kept: they are one measurement. So none has the @fingerprint
 * (nullable) at the end. The records' arena owns the list. */
GArray *pf_records_runs(const PfRecords *self, gint64 first_run, const char *date,
                        const char *label, const char *fingerprint);
