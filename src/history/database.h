/* The history's SQLite file, and one transaction on it. docs/history.md describes the format.
 *
 * The first failure sticks: later statements do nothing, and pf_database_check reports it. */
#pragma once

#include "base/arena.h"

#include <sqlite3.h>

typedef struct PfDatabase PfDatabase;

typedef enum {
    PF_DATABASE_READ,
    PF_DATABASE_CHANGE,
    PF_DATABASE_CREATE, /* change it, and create it and its folder if need be */
} PfAccess;

/* Waits for whoever is using the file, and begins the transaction. An empty file is an empty
 * history. One of an older version is upgraded; for a reader, only a copy is.
 * Returns: (transfer full) (nullable): the database, or NULL with @error set. */
PfDatabase *pf_database_open(const char *path, PfAccess access, GError **error);

/* Rolls back what was not committed. */
void pf_database_free(PfDatabase *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfDatabase, pf_database_free)

gboolean pf_database_check(const PfDatabase *self, GError **error);
gboolean pf_database_commit(PfDatabase *self, GError **error);

/* A reader lets others write between these two. Returns: whether one of them did. */
void pf_database_pause(PfDatabase *self);
gboolean pf_database_resume(PfDatabase *self);

/* In these four, @sql is a literal: its statement is kept, and is in use until its rows are read.
 * @types has a letter for each parameter: i (gint64), b (gboolean), d (double), t (text or NULL).
 */
sqlite3_stmt *pf_sql_rows(PfDatabase *self, const char *sql, const char *types, ...);
void pf_sql_run(PfDatabase *self, const char *sql, const char *types, ...);

/* Returns: the first column of the first row; 0 if there is none. */
gint64 pf_sql_integer(PfDatabase *self, const char *sql, const char *types, ...);

/* Returns: (nullable): the same as text, in @arena; NULL if there is none. */
const char *pf_sql_string(PfDatabase *self, PfArena *arena, const char *sql, const char *types,
                          ...);

/* Returns: whether @rows has moved to another row. */
gboolean pf_sql_next(PfDatabase *self, sqlite3_stmt *rows);

/* Returns: the text in @column, valid until the next row; empty for NULL. */
const char *pf_sql_text(sqlite3_stmt *rows, int column);
