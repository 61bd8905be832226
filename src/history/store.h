/* Runs, sources, series and their values, in and out of the database. */
#pragma once

#include "history/database.h"
#include "report/watched.h"

typedef struct {
    gint64 id;
    const char *date;
    const char *label; /* (nullable) */
} PfPastRun;

/* The runs in which one source was read, oldest first. */
typedef struct {
    GArray *runs;          /* PfPastRun */
    GHashTable *positions; /* private */
} PfTimeline;

/* The values of one series, oldest first. */
typedef struct {
    size_t count;
    const PfPastRun **runs;
    double *values;
} PfPoints;

/* Each returns the id of its row, which is added if it is new. */
gint64 pf_store_run(PfDatabase *database, const char *date, const char *label);
gint64 pf_store_source(PfDatabase *database, const char *name);
gint64 pf_store_series(PfDatabase *database, gint64 source, const PfWatched *key);

/* Returns: the id of the series with the key and unit of @key; 0 if there is none. */
gint64 pf_store_find_series(PfDatabase *database, gint64 source, const PfWatched *key);

/* Keeps how @watched is judged and shown, for when it is not at hand. */
void pf_store_describe_series(PfDatabase *database, gint64 series, const PfWatched *watched);

/* Returns: the series as it was last described, with NaN for its value. @arena owns it. */
PfWatched *pf_store_load_series(PfDatabase *database, gint64 series, PfArena *arena);

/* Notes that @source was read in @run. A NULL @fingerprint leaves any that it has. */
void pf_store_reading(PfDatabase *database, gint64 source, gint64 run, const char *fingerprint);
void pf_store_point(PfDatabase *database, gint64 source, gint64 series, gint64 run, double value);

/* Removes all that @source gave in @run. */
void pf_store_erase_reading(PfDatabase *database, gint64 source, gint64 run);

/* Removes the runs, sources, series and names that nothing uses. */
void pf_store_tidy(PfDatabase *database);

/* Ends with @last_run, or has every run if that is 0. Of consecutive runs with the same inputs only
 * the last is kept: they are one measurement. @arena owns the result. */
PfTimeline *pf_store_load_timeline(PfDatabase *database, gint64 source, gint64 last_run,
                                   PfArena *arena);

/* Returns: the values of @series in the runs of @timeline. @arena owns them. */
PfPoints pf_store_load_points(PfDatabase *database, gint64 series, const PfTimeline *timeline,
                              PfArena *arena);
