/* Where a MySQL database is, from a URL as SQLAlchemy spells it. */
#pragma once

#include "base/arena.h"

/* A string is NULL, and the port 0, where the URL does not say. */
typedef struct {
    const char *shown; /* for messages: without user and password */
    const char *host, *user, *password, *database;
    unsigned port;
    const char *socket, *option_file, *authority_file;
} PfMysqlAddress;

/* Reads mysql[+DRIVER]://[USER[:PASSWORD]@]HOST[:PORT]/DATABASE[?PARAMETERS] into strings of
 * @arena. A message never quotes the URL, since any part of a mistyped one may be the password. */
gboolean pf_mysql_address_parse(PfArena *arena, const char *url, PfMysqlAddress *address,
                                GError **error);
