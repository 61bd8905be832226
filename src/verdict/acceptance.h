/* [accept NAME]: a known regression that is not to fail the job. */
#pragma once

#include "report/report.h"

/* In points of a caller's change: so much outside the accepted region needs no `rest-up-to`. */
#define PF_NEGLIGIBLE_REST 1.5

extern const PfKey pf_acceptance_keys[];

gboolean pf_acceptance_validate(PfSettings *acceptance, GError **error);
gboolean pf_acceptance_has_expired(const PfSettings *acceptance);

/* Marks @check as accepted if @acceptance covers it. One that names only some of its parts covers
 * it if the rest of the change is below @threshold percent, or within the noise. @finding_id
 * (nullable) is that of the check's finding, without which one that names a finding covers nothing.
 */
void pf_acceptance_apply(const PfSettings *acceptance, PfCheck *check, const char *finding_id,
                         double threshold);

/* Adds a notice to @report if a key of @acceptance names nothing, which is most likely a typo. */
void pf_acceptance_check_names(const PfSettings *acceptance, PfReport *report);
