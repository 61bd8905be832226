/* Runs, sources, series and their values, in and out of the database. */
#pragma once

#include "history/database.h"
#include "report/watched.h"

/* Each returns the id of its row, which is added if it is new. */
gint64 pf_store_run(PfDatabase *database, const char *date, const char *label);
gint64 pf_store_source(PfDatabase *database, const char *name);
gint64 pf_store_series(PfDatabase *database, gint64 source, const PfWatched *key);

/* Each returns the id of its row; 0 if there is none. */
gint64 pf_store_find_run(PfDatabase *database, const char *date, const char *label);
gint64 pf_store_find_source(PfDatabase *database, const char *name);

/* Keeps how @watched is judged and shown, for when it is not at hand. It is no longer retired. */
void pf_store_describe_series(PfDatabase *database, gint64 series, const PfWatched *watched);

typedef struct {
    gint64 id;
    PfWatched description; /* without a value */
    gboolean is_described; /* an import may give only its key */
    gint64 retired_in;     /* the run in which it was found renamed; else 0 */
} PfStoredSeries;

/* Returns: the PfStoredSeries of @source, by id. @arena owns them. */
GArray *pf_store_load_series(PfDatabase *database, gint64 source, PfArena *arena);

/* Returns: the index of the series @id in that list, or G_MAXUINT. The search starts at @hint. */
guint pf_stored_series_index(const GArray *stored, gint64 id, guint hint);

/* Orders series by their key and unit. */
int pf_order_series(const PfWatched *a, const PfWatched *b);

/* Notes that @source was read in @run. A NULL @fingerprint leaves any that it has. */
void pf_store_reading(PfDatabase *database, gint64 source, gint64 run, const char *fingerprint);

/* @error may be NaN. */
void pf_store_point(PfDatabase *database, gint64 source, gint64 run, gint64 series, double value,
                    double error);

/* Removes all that @source gave in @run. */
void pf_store_erase_reading(PfDatabase *database, gint64 source, gint64 run);

/* Call it when any but the newest run of @source changes. */
void pf_store_erase_digest(PfDatabase *database, gint64 source);

/* Removes the runs, sources, series and names that nothing uses. */
void pf_store_tidy(PfDatabase *database);

/* Returns: (nullable): a copy of the text in @column; NULL if it is empty. */
const char *pf_store_optional_text(sqlite3_stmt *row, int column, PfArena *arena);
