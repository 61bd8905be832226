#include "formats/caliper/mysql_address.h"

#include "base/error.h"

#include <string.h>

#define SCHEME_END "://"

static gboolean fail_shape(GError **error)
{
    return pf_fail(error, "expected mysql://[USER[:PASSWORD]@]HOST[:PORT]/DATABASE, with special "
                          "characters percent-encoded");
}

/* A "%" that starts no escape is itself, as it is to SQLAlchemy. */
static const char *decode(PfArena *arena, const char *start, const char *end)
{
    char *decoded = g_uri_unescape_segment(start, end, NULL);

    return pf_arena_own(arena, decoded != NULL ? decoded : g_strndup(start, end - start), g_free);
}

/* Returns: (nullable): what follows the credentials; NULL if their end cannot be told. */
static const char *read_credentials(PfArena *arena, const char *start, PfMysqlAddress *address)
{
    const char *end = strrchr(start, '@');
    if (end == NULL)
        return start;

    const char *colon = memchr(start, ':', end - start);
    const char *slash = memchr(start, '/', end - start);
    if (slash != NULL &&
        (colon == NULL || slash < colon || memchr(slash, '?', end - slash) != NULL))
        return NULL;

    address->user = decode(arena, start, colon != NULL ? colon : end);
    if (colon != NULL)
        address->password = decode(arena, colon + 1, end);
    return end + 1;
}

static const char *take_parameter(PfArena *arena, GHashTable *parameters, const char *name)
{
    const char *value = pf_arena_copy(arena, g_hash_table_lookup(parameters, name));

    g_hash_table_remove(parameters, name);
    return value;
}

static gboolean read_parameters(PfArena *arena, const char *query, PfMysqlAddress *address,
                                GError **error)
{
    g_autoptr(GHashTable) parameters = g_uri_parse_params(query, -1, "&", G_URI_PARAMS_NONE, NULL);
    if (parameters == NULL)
        return fail_shape(error);

    address->socket = take_parameter(arena, parameters, "unix_socket");
    address->option_file = take_parameter(arena, parameters, "read_default_file");
    address->authority_file = take_parameter(arena, parameters, "ssl_ca");
    take_parameter(arena, parameters, "charset");
    return g_hash_table_size(parameters) == 0 ||
           pf_fail(error, "the parameters may be unix_socket, read_default_file, ssl_ca and "
                          "charset; put other options in an option file");
}

static const char *copy_unless_empty(PfArena *arena, const char *text)
{
    return text != NULL && text[0] != '\0' ? pf_arena_copy(arena, text) : NULL;
}

gboolean pf_mysql_address_parse(PfArena *arena, const char *url, PfMysqlAddress *address,
                                GError **error)
{
    const char *scheme_end = strstr(url, SCHEME_END);

    *address = (PfMysqlAddress){0};
    if (scheme_end == NULL || !(g_str_has_prefix(url, "mysql") || g_str_has_prefix(url, "mariadb")))
        return fail_shape(error);

    const char *place = read_credentials(arena, scheme_end + strlen(SCHEME_END), address);
    g_autofree char *bare_url = place != NULL ? g_strconcat("mysql" SCHEME_END, place, NULL) : NULL;
    g_autoptr(GUri) uri =
        place != NULL ? g_uri_parse(bare_url, G_URI_FLAGS_ENCODED_QUERY, NULL) : NULL;
    if (uri == NULL)
        return fail_shape(error);

    const char *path = g_uri_get_path(uri);
    address->host = copy_unless_empty(arena, g_uri_get_host(uri));
    address->port = MAX(g_uri_get_port(uri), 0);
    address->database = copy_unless_empty(arena, path + (path[0] == '/'));
    address->shown = pf_arena_printf(arena, "mysql" SCHEME_END "%s%s",
                                     address->host != NULL ? address->host : "", path);
    if (g_uri_get_query(uri) != NULL &&
        !read_parameters(arena, g_uri_get_query(uri), address, error))
        return FALSE;
    return address->database != NULL || address->option_file != NULL || fail_shape(error);
}
