/* Recognises inputs that were seen before, without reading them again. */
#pragma once

#include "report/source.h"

/* Returns: (transfer full): a digest of every figure of @source and of the start of each of its
 * files. The files' names, dates and compression do not count. Nor do the earlier nights of a
 * collection. */
char *pf_fingerprint(const PfSource *source);

/* Returns: (transfer full): a digest of the size and both ends of @file, as it is on disk. */
char *pf_file_digest(const PfFile *file);
