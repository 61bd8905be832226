/* Checks and findings in words. */
#pragma once

#include "report/check.h"

/* Returns: what changed, by how much, how sure that is, since when, and what is to blame. */
PfText *pf_finding_sentence(const PfFinding *finding, PfArena *arena);
