/* The short names of call paths. */
#pragma once

#include "kinds/calltree/analysis/index.h"

/* Returns: (transfer container): by path, the shortest ending of its subject that no other path
 * has, or else the whole subject. */
const char **pf_find_labels(const PfCallIndex *index);
