/* When most series of a source move together, that is one change. */
#pragma once

#include "history/trend.h"

/* @checks are those of one source's series that have a value, each with its trend. Gives
 * PF_SHAPE_SHARED to those that moved no differently from the typical series. */
void pf_mark_shared_changes(const GPtrArray *checks, double threshold);
