/* What a user may have meant by a name that matches nothing. */
#pragma once

#include <glib.h>

/* Returns: (transfer full): the few strings of @set that are nearest to @glob, quoted. */
char *pf_list_nearest(const char *glob, GHashTable *set);
