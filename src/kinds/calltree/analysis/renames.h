/* Finds the call paths that were renamed or moved, so that they count as no growth. */
#pragma once

#include "kinds/calltree/analysis/differences.h"

/* Gives each new path that does the work of a vanished one its `former`, and that one's values
 * before. @positions finds a subject's place in @differences. Paths under @least are left alone. */
void pf_find_renames(PfCallDifferences *differences, GHashTable *positions, double least);
