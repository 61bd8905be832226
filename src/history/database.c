#include "history/database.h"

#include "base/error.h"
#include "history/schema.h"
#include "io/wait.h"

#include <glib/gstdio.h>

#define FOLDER_MODE 0777

struct PfDatabase {
    char *path;
    char *rival; /* whom a wait is for */
    sqlite3 *connection;
    GHashTable *statements; /* by the address of their SQL */
    PfWait wait;
    gint64 data_version; /* at the last pause */
    GError *failure;
};

/* When SQLite cannot create the file it tries to read it, so errno may tell only that it is absent.
 */
static const char *describe_refusal(const PfDatabase *self)
{
    g_autofree char *folder = g_path_get_dirname(self->path);
    int reason = sqlite3_system_errno(self->connection);

    if (reason == ENOENT && g_access(folder, W_OK) != 0)
        reason = errno;
    return reason != 0 ? g_strerror(reason) : sqlite3_errmsg(self->connection);
}

static void note_failure(PfDatabase *self)
{
    if (self->failure != NULL)
        return;
    if (sqlite3_errcode(self->connection) == SQLITE_NOTADB)
        pf_fail(&self->failure, "%s: not a perfolio history", self->path);
    else if (sqlite3_errcode(self->connection) == SQLITE_CANTOPEN)
        pf_fail(&self->failure, "cannot open %s: %s", self->path, describe_refusal(self));
    else
        pf_fail(&self->failure, "%s: %s", self->path, sqlite3_errmsg(self->connection));
}

static void run_script(PfDatabase *self, const char *sql)
{
    if (self->failure == NULL && sqlite3_exec(self->connection, sql, NULL, NULL, NULL) != SQLITE_OK)
        note_failure(self);
}

static void finalize(gpointer statement)
{
    sqlite3_finalize(statement);
}

static void run_scripts(PfDatabase *self, const char *const *scripts)
{
    for (; *scripts != NULL; scripts++)
        run_script(self, *scripts);
}

static int wait_for_lock(void *data, int earlier_tries)
{
    PfDatabase *self = data;

    if (earlier_tries == 0)
        self->wait = (PfWait){.what = self->rival};
    return self->failure == NULL && pf_wait_a_moment(&self->wait, &self->failure);
}

static void connect_to(PfDatabase *self, const char *file, int flags)
{
    if (sqlite3_open_v2(file, &self->connection, flags | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK) {
        note_failure(self);
        return;
    }
    sqlite3_busy_handler(self->connection, wait_for_lock, self);
    sqlite3_db_config(self->connection, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
}

/* Goes on with a temporary copy, so that a reader need not change the file. */
static void switch_to_copy(PfDatabase *self)
{
    sqlite3 *original = self->connection;

    g_hash_table_remove_all(self->statements);
    connect_to(self, "", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);

    sqlite3_backup *backup = sqlite3_backup_init(self->connection, "main", original, "main");
    if (backup != NULL)
        sqlite3_backup_step(backup, -1);
    if (backup == NULL || sqlite3_backup_finish(backup) != SQLITE_OK)
        note_failure(self);
    sqlite3_close(original);
    run_script(self, "BEGIN");
}

/* Returns: (nullable): the scripts that make the database a history of this version; NULL if it is
 * one, or has failed because it is no history of ours. */
static const char *const *check_format(PfDatabase *self)
{
    gint64 application = pf_sql_integer(self, "PRAGMA application_id", "");
    gint64 version = pf_sql_integer(self, "PRAGMA user_version", "");
    gint64 tables = pf_sql_integer(self, "SELECT count(*) FROM sqlite_master", "");

    if (self->failure != NULL)
        return NULL;
    if (application == 0 && version == 0 && tables == 0)
        return pf_history_scripts(0);
    if (application != PF_HISTORY_APPLICATION_ID || version < 1)
        pf_fail(&self->failure, "%s: not a perfolio history", self->path);
    else if (version > PF_HISTORY_VERSION)
        pf_fail(&self->failure,
                "%s: this history has format version %" G_GINT64_FORMAT
                ", and needs a newer perfolio; this one reads version %d",
                self->path, version, PF_HISTORY_VERSION);
    else if (version < PF_HISTORY_VERSION)
        return pf_history_scripts((int)version);
    return NULL;
}

static gboolean check_path(const char *path, PfAccess access, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    GStatBuf status;

    if (g_stat(path, &status) == 0)
        return S_ISREG(status.st_mode) || pf_fail(error, "%s: not a perfolio history", path);
    if (access != PF_DATABASE_CREATE)
        return pf_fail_errno(error, "open", path);
    return g_mkdir_with_parents(folder, FOLDER_MODE) == 0 ||
           pf_fail_errno(error, "create the folder", folder);
}

PfDatabase *pf_database_open(const char *path, PfAccess access, GError **error)
{
    if (!check_path(path, access, error))
        return NULL;

    g_autoptr(PfDatabase) self = g_new0(PfDatabase, 1);
    self->path = g_strdup(path);
    self->rival = g_strdup_printf("another run or an SQLite client that is using %s", path);
    self->statements = g_hash_table_new_full(NULL, NULL, NULL, finalize);

    /* "./" keeps SQLite from taking ":memory:" or "file:" for anything but a file's name. Even a
     * reader asks to write, since it may have to roll back what a killed run left. */
    g_autofree char *file = g_strconcat(g_path_is_absolute(path) ? "" : "./", path, NULL);
    connect_to(self, file,
               SQLITE_OPEN_READWRITE | (access == PF_DATABASE_CREATE ? SQLITE_OPEN_CREATE : 0));

    /* A writer waits for readers now, while giving up costs only the history's part of a report. */
    run_script(self, access == PF_DATABASE_READ ? "BEGIN" : "BEGIN EXCLUSIVE");

    const char *const *scripts = check_format(self);
    if (scripts != NULL && access == PF_DATABASE_READ)
        switch_to_copy(self);
    if (scripts != NULL)
        run_scripts(self, scripts);
    return pf_database_check(self, error) ? g_steal_pointer(&self) : NULL;
}

void pf_database_free(PfDatabase *self)
{
    if (self == NULL)
        return;
    g_hash_table_unref(self->statements);
    sqlite3_close(self->connection);
    g_clear_error(&self->failure);
    g_free(self->path);
    g_free(self->rival);
    g_free(self);
}

gboolean pf_database_check(const PfDatabase *self, GError **error)
{
    if (self->failure != NULL)
        g_propagate_error(error, g_error_copy(self->failure));
    return self->failure == NULL;
}

gboolean pf_database_commit(PfDatabase *self, GError **error)
{
    run_script(self, "COMMIT");
    return pf_database_check(self, error);
}

void pf_database_pause(PfDatabase *self)
{
    self->data_version = pf_sql_integer(self, "PRAGMA data_version", "");
    run_script(self, "COMMIT");
}

gboolean pf_database_resume(PfDatabase *self)
{
    run_script(self, "BEGIN");
    return pf_sql_integer(self, "PRAGMA data_version", "") != self->data_version;
}

static int bind_next(sqlite3_stmt *statement, int index, char type, va_list *values)
{
    switch (type) {
    case 'i':
        return sqlite3_bind_int64(statement, index, va_arg(*values, gint64));
    case 'b':
        return sqlite3_bind_int(statement, index, va_arg(*values, gboolean) != FALSE);
    case 'd':
        return sqlite3_bind_double(statement, index, va_arg(*values, double));
    default:
        g_assert(type == 't');
        return sqlite3_bind_text(statement, index, va_arg(*values, const char *), -1,
                                 SQLITE_STATIC);
    }
}

/* Returns: (nullable): the statement, ready for its first row; NULL after a failure. */
static sqlite3_stmt *prepare(PfDatabase *self, const char *sql, const char *types, va_list *values)
{
    if (self->failure != NULL)
        return NULL;

    sqlite3_stmt *statement = g_hash_table_lookup(self->statements, sql);
    if (statement == NULL) {
        if (sqlite3_prepare_v2(self->connection, sql, -1, &statement, NULL) != SQLITE_OK) {
            note_failure(self);
            return NULL;
        }
        g_hash_table_insert(self->statements, (gpointer)sql, statement);
    }
    sqlite3_reset(statement);
    for (int i = 0; types[i] != '\0'; i++) {
        if (bind_next(statement, i + 1, types[i], values) != SQLITE_OK)
            note_failure(self);
    }
    return statement;
}

sqlite3_stmt *pf_sql_rows(PfDatabase *self, const char *sql, const char *types, ...)
{
    va_list values;

    va_start(values, types);
    sqlite3_stmt *rows = prepare(self, sql, types, &values);
    va_end(values);
    return rows;
}

void pf_sql_run(PfDatabase *self, const char *sql, const char *types, ...)
{
    va_list values;

    va_start(values, types);
    pf_sql_next(self, prepare(self, sql, types, &values));
    va_end(values);
}

gint64 pf_sql_integer(PfDatabase *self, const char *sql, const char *types, ...)
{
    va_list values;

    va_start(values, types);
    sqlite3_stmt *rows = prepare(self, sql, types, &values);
    va_end(values);

    gint64 integer = pf_sql_next(self, rows) ? sqlite3_column_int64(rows, 0) : 0;
    sqlite3_reset(rows);
    return integer;
}

const char *pf_sql_string(PfDatabase *self, PfArena *arena, const char *sql, const char *types, ...)
{
    va_list values;

    va_start(values, types);
    sqlite3_stmt *rows = prepare(self, sql, types, &values);
    va_end(values);

    const char *text = pf_sql_next(self, rows)
                           ? pf_arena_copy(arena, (const char *)sqlite3_column_text(rows, 0))
                           : NULL;
    sqlite3_reset(rows);
    return text;
}

gboolean pf_sql_next(PfDatabase *self, sqlite3_stmt *rows)
{
    if (self->failure != NULL)
        return FALSE;

    int status = sqlite3_step(rows);
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        note_failure(self);
    return status == SQLITE_ROW;
}

const char *pf_sql_text(sqlite3_stmt *rows, int column)
{
    const char *text = (const char *)sqlite3_column_text(rows, column);

    return text != NULL ? text : "";
}
