/* `perfolio init`: a commented job file for whatever data lies at some paths. */
#pragma once

#include <glib.h>

/* Returns: (transfer full) (nullable): the job file's text, or NULL with @error set if nothing at
 * the NULL-terminated @paths is in a known format. */
char *pf_starter_job(const char *const *paths, GError **error);
