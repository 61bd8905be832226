/* Reads an INI file into its sections, without judging their keys. */
#pragma once

#include "job/settings.h"

#define PF_JOB_LIMIT_MIB 4
#define PF_JOB_SECTION_LIMIT 2000

/* Returns: (nullable): the PfSettings in file order, owned by @arena; or NULL with @error set. */
GPtrArray *pf_ini_file_read(PfArena *arena, const char *path, const char *iso_date, GError **error);
