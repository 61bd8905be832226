/* Recognises inputs that were seen before, without reading them again. */
#pragma once

#include "report/source.h"

/* Returns: (transfer full): a digest of every figure of @source and of the start of each of its
 * files. The files' names, dates and compression do not count. */
char *pf_fingerprint(const PfSource *source);
