/* When nearly everything is slower by about as much, that is one finding and not many. */
#pragma once

#include <glib.h>

/* Gives PF_SHAPE_SHARED to such regressions among the PfChecks of @checks from @first on, which are
 * one source's against its baseline. */
void pf_find_shared_change(const GPtrArray *checks, guint first);
