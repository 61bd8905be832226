/* What MariaDB Connector/C passes over in an option file that other MySQL clients obey. */
#pragma once

#include <glib.h>

/* For a connection that will not verify its server. Returns: FALSE with @error set if the option
 * file at @path, or one that it includes, asks for TLS in words that the connector ignores. */
gboolean pf_mysql_check_ignored_tls(const char *path, GError **error);
