/* The [accept] sections that cover a finding as it is tonight, and as little else as may be. */
#pragma once

#include "report/finding.h"

/* Returns: (transfer full): their lines, to be pasted into the job file. */
char *pf_propose_acceptance(const PfFinding *finding);

/* Returns: an `up-to` that covers every PfCheck of @checks; NaN if it must have none. */
double pf_size_to_accept(const GPtrArray *checks);
