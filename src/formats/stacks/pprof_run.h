/* Turns a decoded pprof profile into a run. */
#pragma once

#include "kinds/calltree/model.h"

#include <pprof.pb-c.h>

/* Returns: (transfer full) (nullable): the run, or NULL with @error set if @profile refers to
 * what it does not have or passes a limit. */
PfCallRun *pf_pprof_run(const Pprof__Profile *profile, GError **error);
