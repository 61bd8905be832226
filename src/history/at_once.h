/* Judges a run that is not recorded, such as a branch's, and so has no later ones to confirm it. */
#pragma once

#include "history/views.h"

/* @view has levels. */
PfChange pf_judge_at_once(const PfTrendView *view);

/* Returns: whether the last few runs of @view, which has levels, are all plainly worse than its
 * last level was before them, and far beyond any earlier run; or were so lately, and have not
 * come halfway back. */
gboolean pf_is_sudden(const PfTrendView *view);
