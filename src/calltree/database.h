/* The little that reading Spot needs of a SQL database. */
#pragma once

#include "io/files.h"

typedef struct PfDatabase PfDatabase;

/* @raw is not NUL-terminated; both strings last until the function returns. */
typedef gboolean (*PfRowFunc)(const char *id, const char *raw, size_t length, gpointer data,
                              GError **error);

struct PfDatabase {
    char *name; /* for messages; it never holds a password */
    gpointer connection;
    /* Runs @query, which selects two columns, and calls @take for each row. */
    gboolean (*select)(PfDatabase *self, const char *query, PfRowFunc take, gpointer data,
                       GError **error);
    GDestroyNotify disconnect;
};

static inline void pf_database_free(PfDatabase *self)
{
    self->disconnect(self->connection);
    g_free(self->name);
    g_free(self);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfDatabase, pf_database_free)

gboolean pf_sqlite_recognise(const GString *head);

/* Each returns (transfer full) (nullable): the database, read-only, or NULL with @error set. */
PfDatabase *pf_sqlite_open(const char *path, GError **error);
PfDatabase *pf_mysql_open_url(const char *url, unsigned timeout_s, GError **error);
PfDatabase *pf_mysql_open_option_file(const char *path, unsigned timeout_s, GError **error);
