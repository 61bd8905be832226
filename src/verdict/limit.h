/* [limit NAME]: a fixed bound on measurements. */
#pragma once

#include "report/report.h"

extern const PfKey pf_limit_keys[];

gboolean pf_limit_validate(PfSettings *limit, GError **error);

/* Appends to @report a check for each measurement that one of the PfSettings @limits names, and an
 * error for each limit that cannot be judged. */
void pf_judge_limits(const GPtrArray *limits, PfReport *report);
