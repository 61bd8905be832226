/* The three kinds of file in which mantis-monitor saves its table. Each reader fills @table from
 * @path, and its errors name the file. */
#pragma once

#include "formats/mantis/run_table.h"

gboolean pf_mantis_read_csv(PfRunTable *table, const char *path, GError **error);
gboolean pf_mantis_read_json(PfRunTable *table, const char *path, GError **error);
gboolean pf_mantis_read_pickle(PfRunTable *table, const char *path, GError **error);
