/* A large path or function that the reference lacks has no verdict, and must not pass unseen. */
#pragma once

#include "kinds/calltree/analysis/differences.h"

/* Says on @source which is the largest, unless it is the culprit of a finding, or only has work
 * that took about as long elsewhere before. */
void pf_tell_newcomer(PfSource *source, const PfCallDifferences *differences);
