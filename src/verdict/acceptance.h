/* [accept NAME]: a known regression that is not to fail the job. */
#pragma once

#include "report/check.h"

gboolean pf_acceptance_validate(PfSettings *acceptance, GError **error);
gboolean pf_acceptance_has_expired(const PfSettings *acceptance);

/* Marks @check as accepted if @acceptance covers it. One that names only the culprit covers it if
 * the rest of the change is below @threshold percent. */
void pf_acceptance_apply(const PfSettings *acceptance, PfCheck *check, double threshold);
