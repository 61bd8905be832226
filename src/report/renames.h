/* Finds the parts of a breakdown that were renamed or moved, so that they count as no growth. A
 * part's name is a path: names joined by "/", in which a backslash escapes the next character. */
#pragma once

#include "report/watched.h"

/* Returns: (transfer full): for the name of each new part of @after that does the work of one that
 * only @before has, that PfPart. */
GHashTable *pf_renamed_parts(const PfPart *before, size_t before_count, const PfPart *after,
                             size_t after_count);

/* Returns: (transfer full) (nullable): the path @name without its last name; NULL for a root. */
char *pf_part_caller(const char *name);
