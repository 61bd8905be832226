/* Less work is no improvement: the rules that baselines and the history share. */
#pragma once

#include "report/check.h"

/* Judges @check, whose series counts work, against the @usual count of a run. It fails if the
 * typical run did under half of that, and is suspect if some run did.
 * Returns: whether it fell short; a check that did not is not worth keeping. */
gboolean pf_judge_work(PfCheck *check, double usual);

/* @vanished, with the value that it had, is absent from @source tonight. @before is its whole
 * breakdown while it was there. Returns: whether its work is now in parts that are new, or in its
 * caller: it was renamed or inlined, and is not missing. */
gboolean pf_work_has_moved(const PfSource *source, const PfWatched *vanished, const PfPart *before,
                           size_t before_count);

/* Says so on @source if its condition @name was @earlier_value in @reference, and is not now. */
void pf_compare_condition(PfSource *source, const char *name, const char *earlier_value,
                          const char *reference);
