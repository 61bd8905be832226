/* Keeps a source from reading the same runs twice. */
#pragma once

#include "report/source.h"

/* Skips each file of @source that has a twin of a better kind; see pf_twins_new for @kinds. If one
 * is much newer than the file that is read in its place, the source is said to be unjudged. */
void pf_source_skip_twins(PfSource *source, const char *const *kinds);

/* Skips each file for which the list @reasons, which is as long as the files, is not NULL. */
void pf_source_skip_files(PfSource *source, const GPtrArray *reasons);
