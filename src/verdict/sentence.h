/* Checks and findings in words. */
#pragma once

#include "report/check.h"

/* Returns: what changed, by how much, how sure that is, since when, and what is to blame. */
PfText *pf_finding_sentence(const PfFinding *finding, PfArena *arena);

/* Both return the name as readers see it. */
const char *pf_check_shown_subject(const PfCheck *check);
const char *pf_check_shown_metric(const PfCheck *check, PfArena *arena);
