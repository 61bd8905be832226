#include "formats/caliper/database.h"

#include "base/error.h"
#include "io/input.h"
#include "io/wait.h"

#include <sqlite3.h>
#include <string.h>

#define SQLITE_HEADER "SQLite format 3"
#define BLOCK_BYTES ((size_t)1 << 20)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

gboolean pf_sqlite_recognise(const GString *head)
{
    return head->len >= sizeof SQLITE_HEADER && strcmp(head->str, SQLITE_HEADER) == 0;
}

typedef struct {
    PfWait wait;
    GError *failure;
} Waiting;

/* Spot's loader may be writing. */
static int wait_for_writer(void *data, G_GNUC_UNUSED int attempts)
{
    Waiting *waiting = data;

    return waiting->failure == NULL && pf_wait_a_moment(&waiting->wait, &waiting->failure);
}

static gboolean fail(const PfSpotDatabase *self, GError **error)
{
    return pf_fail(error, "%s", sqlite3_errmsg(self->connection));
}

static gboolean step_through(PfSpotDatabase *self, const char *query, PfRowFunc take, gpointer data,
                             GError **error)
{
    g_autoptr(sqlite3_stmt) statement = NULL;

    if (sqlite3_prepare_v2(self->connection, query, -1, &statement, NULL) != SQLITE_OK)
        return fail(self, error);

    int status = sqlite3_step(statement);
    for (; status == SQLITE_ROW; status = sqlite3_step(statement)) {
        const char *id = (const char *)sqlite3_column_text(statement, 0);
        const char *raw = sqlite3_column_blob(statement, 1);

        if (!take(id != NULL ? id : "", raw != NULL ? raw : "", sqlite3_column_bytes(statement, 1),
                  data, error))
            return FALSE;
    }
    return status == SQLITE_DONE || fail(self, error);
}

static gboolean select_rows(PfSpotDatabase *self, const char *query, PfRowFunc take, gpointer data,
                            GError **error)
{
    g_autofree char *writer = g_strconcat("a program that writes to ", self->name, NULL);
    Waiting waiting = {.wait = {.what = writer}};

    sqlite3_busy_handler(self->connection, wait_for_writer, &waiting);
    gboolean is_read = step_through(self, query, take, data, error);
    sqlite3_busy_handler(self->connection, NULL, NULL);

    if (waiting.failure == NULL)
        return is_read;
    g_clear_error(error);
    g_propagate_error(error, waiting.failure);
    return FALSE;
}

static void disconnect(gpointer connection)
{
    sqlite3_close(connection);
}

/* SQLite cannot read a gzipped file, so it is handed the bytes. */
static gboolean unpack(PfSpotDatabase *self, PfInput *input, GError **error)
{
    unsigned char *bytes = NULL;
    sqlite3_int64 size = 0;
    gssize length = 0;

    do {
        unsigned char *grown = sqlite3_realloc64(bytes, size + BLOCK_BYTES);

        if (grown == NULL) {
            sqlite3_free(bytes);
            return pf_fail(error, "%s is too large to read gzipped; unpack it", self->name);
        }
        bytes = grown;
        length = pf_input_read(input, bytes + size, BLOCK_BYTES, error);
        size += length;
    } while (length == BLOCK_BYTES);

    if (length < 0) {
        sqlite3_free(bytes);
        return FALSE;
    }
    return sqlite3_deserialize(self->connection, "main", bytes, size, size,
                               SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_READONLY) ==
               SQLITE_OK ||
           pf_fail(error, "cannot read %s: %s", self->name, sqlite3_errmsg(self->connection));
}

PfSpotDatabase *pf_sqlite_open(const char *path, GError **error)
{
    g_autoptr(PfInput) input = pf_input_open(path, error);
    if (input == NULL)
        return NULL;

    /* An absolute path cannot be taken for one of SQLite's URIs. */
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    gboolean is_compressed = pf_input_is_compressed(input);
    sqlite3 *connection = NULL;
    int status = sqlite3_open_v2(is_compressed ? ":memory:" : absolute, &connection,
                                 SQLITE_OPEN_READONLY, NULL);
    g_autoptr(PfSpotDatabase) self = g_new(PfSpotDatabase, 1);

    *self = (PfSpotDatabase){.name = g_strdup(path),
                             .connection = connection,
                             .select = select_rows,
                             .disconnect = disconnect};
    if (status != SQLITE_OK) {
        pf_fail(error, "cannot read %s: %s", path, sqlite3_errstr(status));
        return NULL;
    }
    return !is_compressed || unpack(self, input, error) ? g_steal_pointer(&self) : NULL;
}
