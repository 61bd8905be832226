/* A regression that strikes only on some nights forms no level, and would soon pass for noise. */
#pragma once

#include "history/views.h"

/* Returns: whether tonight is far above a @calm stretch, and so are too many of the runs since
 * that stretch for chance. */
gboolean pf_is_often_slow(const PfTrendView *view, PfLevel *calm);
