/* [accept NAME]: a known regression that is not to fail the job. */
#pragma once

#include "report/report.h"

extern const PfKey pf_acceptance_keys[];

gboolean pf_acceptance_validate(PfSettings *acceptance, GError **error);
gboolean pf_acceptance_has_expired(const PfSettings *acceptance);

/* Marks @check as accepted if @acceptance covers it. One that names only some of its parts covers
 * it if the rest of the change is below @threshold percent, or within the noise. @finding_id
 * (nullable) is that of the check's finding, without which one that names a finding covers nothing.
 */
void pf_acceptance_apply(const PfSettings *acceptance, PfCheck *check, const char *finding_id,
                         double threshold);

/* Returns: an `up-to` that covers every check of @finding; NaN if it must have none. */
double pf_size_to_accept(const PfFinding *finding);

/* Returns: the `rest-up-to` that @finding needs; NaN if none. */
double pf_rest_to_accept(const PfFinding *finding);

/* Adds a notice to @report if a key of @acceptance names nothing, which is most likely a typo. */
void pf_acceptance_check_names(const PfSettings *acceptance, PfReport *report);
