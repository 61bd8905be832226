/* Reads the flow logs of one source in parallel, and puts them together path by path. */
#pragma once

#include "kinds/latency/model.h"

/* Fills @log, and warns @source of empty and cut files. @window_us may be PF_KEEP_DUPLICATES.
 * Returns: FALSE with @error set, also if there is no record at all. */
gboolean pf_flow_log_read(PfSource *source, PfLatencyLog *log, gint64 window_us, GError **error);
