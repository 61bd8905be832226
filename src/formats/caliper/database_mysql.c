#include "formats/caliper/database.h"

#include "base/error.h"
#include "formats/caliper/mysql_address.h"

#ifdef HAVE_MARIADB

#include "formats/caliper/mysql_options.h"
#include "io/input.h"

#include <mysql.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MYSQL_RES, mysql_free_result)

static gboolean select_rows(PfSpotDatabase *self, const char *query, PfRowFunc take, gpointer data,
                            GError **error)
{
    MYSQL *connection = self->connection;
    g_autoptr(MYSQL_RES) rows =
        mysql_query(connection, query) == 0 ? mysql_use_result(connection) : NULL;

    if (rows == NULL)
        return pf_fail(error, "%s", mysql_error(connection));
    for (MYSQL_ROW row = mysql_fetch_row(rows); row != NULL; row = mysql_fetch_row(rows)) {
        if (!take(row[0] != NULL ? row[0] : "", row[1] != NULL ? row[1] : "",
                  mysql_fetch_lengths(rows)[1], data, error))
            return FALSE;
    }
    return mysql_errno(connection) == 0 || pf_fail(error, "%s", mysql_error(connection));
}

static void disconnect(gpointer connection)
{
    mysql_close(connection);
}

/* The connector reads its option file only as the first step of connecting. A port that cannot
 * exist stops it right after that step, before it opens a socket. */
static gboolean read_option_file(MYSQL *connection, const char *path, GError **error)
{
    /* The connector would pass over a file that it cannot read. */
    g_autoptr(PfInput) readable = pf_input_open(path, error);
    if (readable == NULL)
        return FALSE;

    mysql_options(connection, MYSQL_READ_DEFAULT_FILE, path);
    mysql_real_connect(connection, "127.0.0.1", "", "", NULL, G_MAXUINT, NULL,
                       CLIENT_REMEMBER_OPTIONS);
    return TRUE;
}

static gboolean has_option(MYSQL *connection, enum mysql_option option)
{
    const char *value = NULL;

    return mysql_get_option(connection, option, (void *)&value) == 0 && value != NULL;
}

static gboolean verifies_server(MYSQL *connection)
{
    my_bool verifies = 0;

    mysql_get_option(connection, MYSQL_OPT_SSL_VERIFY_SERVER_CERT, &verifies);
    return verifies;
}

static gboolean set_options(MYSQL *connection, const PfMysqlAddress *address, unsigned timeout_s,
                            GError **error)
{
    mysql_options(connection, MYSQL_OPT_CONNECT_TIMEOUT, &timeout_s);
    mysql_options(connection, MYSQL_OPT_READ_TIMEOUT, &timeout_s);
    mysql_options(connection, MYSQL_OPT_WRITE_TIMEOUT, &timeout_s);
    /* Together these mean: TLS if the server offers it. */
    mysql_options(connection, MYSQL_OPT_SSL_ENFORCE, &(my_bool){1});
    mysql_options(connection, MYSQL_OPT_SSL_VERIFY_SERVER_CERT, &(my_bool){0});
    if (address->option_file != NULL && !read_option_file(connection, address->option_file, error))
        return FALSE;

    mysql_options(connection, MYSQL_OPT_LOCAL_INFILE, &(unsigned){0});
    mysql_options(connection, MYSQL_SET_CHARSET_NAME, "utf8mb4");
    if (address->authority_file != NULL)
        mysql_options(connection, MYSQL_OPT_SSL_CA, address->authority_file);
    /* With an authority alone, the connector would still log in to a server that has no TLS. */
    if (has_option(connection, MYSQL_OPT_SSL_CA) || has_option(connection, MYSQL_OPT_SSL_CAPATH))
        mysql_options(connection, MYSQL_OPT_SSL_VERIFY_SERVER_CERT, &(my_bool){1});
    return address->option_file == NULL || verifies_server(connection) ||
           pf_mysql_check_ignored_tls(address->option_file, error);
}

static PfSpotDatabase *open_address(const PfMysqlAddress *address, unsigned timeout_s,
                                    GError **error)
{
    MYSQL *connection = mysql_init(NULL);
    if (connection == NULL) {
        pf_fail(error, "cannot connect to %s: the client library did not start", address->shown);
        return NULL;
    }

    g_autoptr(PfSpotDatabase) self = g_new(PfSpotDatabase, 1);
    *self = (PfSpotDatabase){.name = g_strdup(address->shown),
                             .connection = connection,
                             .select = select_rows,
                             .disconnect = disconnect};
    if (!set_options(connection, address, timeout_s, error))
        return NULL;

    /* The connector uses a socket only for this host name. */
    const char *host = address->socket != NULL ? "localhost" : address->host;
    if (mysql_real_connect(connection, host, address->user, address->password, address->database,
                           address->port, address->socket, 0) == NULL) {
        pf_fail(error, "cannot connect to %s: %s", address->shown, mysql_error(connection));
        return NULL;
    }
    return g_steal_pointer(&self);
}

#else

static PfSpotDatabase *open_address(const PfMysqlAddress *address, G_GNUC_UNUSED unsigned timeout_s,
                                    GError **error)
{
    pf_fail(error,
            "cannot connect to %s: this perfolio was built without MySQL support; install MariaDB "
            "Connector/C (libmariadb-dev) and build it again",
            address->shown);
    return NULL;
}

#endif

PfSpotDatabase *pf_mysql_open_url(const char *url, unsigned timeout_s, GError **error)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    PfMysqlAddress address;

    if (pf_mysql_address_parse(arena, url, &address, error))
        return open_address(&address, timeout_s, error);
    g_prefix_error(error, "url: ");
    return NULL;
}

PfSpotDatabase *pf_mysql_open_option_file(const char *path, unsigned timeout_s, GError **error)
{
    return open_address(&(PfMysqlAddress){.shown = path, .option_file = path}, timeout_s, error);
}
