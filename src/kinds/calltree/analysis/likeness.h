/* Which of a source's runs can be compared. */
#pragma once

#include "kinds/calltree/analysis/analysis.h"

/* Returns: (nullable): the name of a condition or problem size that the two runs differ in. Rank
 * counts are not looked at. */
const char *pf_setup_difference(const PfCallProfile *a, const PfCallProfile *b);

/* The same, or the name of a count of threads. Another count may be the very change that is to be
 * judged, but it has no place on one scaling curve. */
const char *pf_scaling_difference(const PfCallProfile *a, const PfCallProfile *b);

/* Returns: those of @profiles with the main metric, and the ranks and setup of the last. @arena
 * owns the list. */
GPtrArray *pf_list_alike_runs(PfArena *arena, const GPtrArray *profiles);

/* Returns: whether metadata called @name counts threads. */
gboolean pf_is_thread_count(const char *name);
