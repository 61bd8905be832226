/* The sources of a section that draws them together, in shared charts. */
#pragma once

#include "report/kind.h"

/* Returns: (transfer container): the drawn PfSources in the driver's order, and then those of
 * their baselines that are not drawn for their own sake. */
GPtrArray *pf_overlaid_sources(const PfPresentation *presentation);
