/* Earlier runs keep no record of what was found in them. So to keep a regression open as a history
 * does, some of their last nights are judged again. */
#pragma once

#include "history/trend.h"

/* Makes a regression of each of the judged @trends (PfTrend) in which a recent night proved one
 * that no night since has shown to be fixed. */
void pf_look_back_for_regressions(const GPtrArray *trends, const PfTrendRules *rules);
