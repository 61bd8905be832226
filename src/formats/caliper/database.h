/* The little that reading Spot needs of a SQL database. */
#pragma once

#include <glib.h>

typedef struct PfSpotDatabase PfSpotDatabase;

/* @raw is not NUL-terminated; both strings last until the function returns. */
typedef gboolean (*PfRowFunc)(const char *id, const char *raw, size_t length, gpointer data,
                              GError **error);

struct PfSpotDatabase {
    char *name; /* for messages; it never holds a password */
    gpointer connection;
    /* Runs @query, which selects two columns, and calls @take for each row. */
    gboolean (*select)(PfSpotDatabase *self, const char *query, PfRowFunc take, gpointer data,
                       GError **error);
    GDestroyNotify disconnect;
};

static inline void pf_spot_database_free(PfSpotDatabase *self)
{
    self->disconnect(self->connection);
    g_free(self->name);
    g_free(self);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfSpotDatabase, pf_spot_database_free)

gboolean pf_sqlite_recognise(const GString *head);

/* Each returns (transfer full) (nullable): the database, read-only, or NULL with @error set. */
PfSpotDatabase *pf_sqlite_open(const char *path, GError **error);
PfSpotDatabase *pf_mysql_open_url(const char *url, unsigned timeout_s, GError **error);
PfSpotDatabase *pf_mysql_open_option_file(const char *path, unsigned timeout_s, GError **error);
