/* [limit NAME]: fixed bounds on measurements. */
#pragma once

#include "report/check.h"

gboolean pf_limit_validate(PfSettings *limit, GError **error);

/* Appends to @checks, in @arena, a PfCheck for each measurement of @sources that @limit is about.
 * Fails if there is none, unless a source that it may have meant could not be read. */
gboolean pf_limit_judge(const PfSettings *limit, const GPtrArray *sources, PfArena *arena,
                        GPtrArray *checks, GError **error);
