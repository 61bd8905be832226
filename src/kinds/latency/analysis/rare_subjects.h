/* Where each URL is a subject of its own, there can be as many subjects as requests. */
#pragma once

#include "report/source.h"

#define PF_MOST_SUBJECTS 1000

/* If the source's log has more subjects than that, warns and makes one of the rarest. Which those
 * are depends on their counts alone. Returns: whether it did. */
gboolean pf_pool_rare_subjects(PfSource *source);
