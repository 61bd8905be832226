/* Less work is no improvement: the rules that baselines and the history share. */
#pragma once

#include "report/check.h"

/* Work that is down to less than this share is missing. */
#define PF_LEAST_SHARE_OF_WORK 0.5

/* @vanished, with the value that it had, is absent from @source tonight. @before is its whole
 * breakdown while it was there. Returns: whether its work is now in parts that are new, or in its
 * caller: it was renamed or inlined, and is not missing. */
gboolean pf_work_has_moved(const PfSource *source, const PfWatched *vanished, const PfPart *before,
                           size_t before_count);

/* Says so on @source if its condition @name was @earlier_value in @reference, and is not now. */
void pf_compare_condition(PfSource *source, const char *name, const char *earlier_value,
                          const char *reference);
