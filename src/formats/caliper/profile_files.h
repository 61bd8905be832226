/* Reads .cali and json-split files, in parallel, into runs. */
#pragma once

#include "formats/caliper/loader.h"

/* Adds a run for each selected one of @files. With @wants_spot, a file that the spot recipe did
 * not write is left out with a warning. */
gboolean pf_read_runs(PfLoader *loader, const GPtrArray *files, gboolean wants_spot,
                      GError **error);

/* Adds one run, whose processes are @files. */
gboolean pf_read_ranks(PfLoader *loader, const GPtrArray *files, GError **error);
