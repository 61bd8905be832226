/* Twins are files that hold the same data in several kinds: their paths differ only in the
 * extension. */
#pragma once

#include "io/files.h"

typedef struct PfTwins PfTwins;

/* @kinds are patterns as for pf_file_is, the best kind first, NULL-terminated. A file of none of
 * them has no twin, so run.1 and run.2 are both read. The result borrows the PfFiles of @files. */
PfTwins *pf_twins_new(const GPtrArray *files, const char *const *kinds);
void pf_twins_free(PfTwins *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfTwins, pf_twins_free)

/* Returns: (transfer full): what @file and its twins share: the absolute path without extension. */
char *pf_twins_name(const PfTwins *self, const PfFile *file);

/* Returns: (nullable): the file of the best kind among those of that @name. */
const PfFile *pf_twins_best(const PfTwins *self, const char *name);
