/* Nearly all of a campaign's pickle is lists of [time, value]. As objects, each such pair takes
 * four times its bytes. So a stretch of them is only checked when the pickle is loaded, and stands
 * in its list as one PF_OBJECT_PAIRS, which is decoded from the pickle's bytes when it is wanted.
 */
#pragma once

#include "formats/mantis/python/memo.h"

typedef struct PfPairs {
    const guint8 *at;
    const PfPickleMemo *memo;
} PfPairs;

/* Moves @at past the pairs that start there, and makes their entries in @memo.
 * Returns: (nullable): their stretch; NULL, with nothing changed, unless there are at least two. */
PfObject *pf_pairs_skip(PfObjectPool *pool, PfPickleMemo *memo, const guint8 **at,
                        const guint8 *end);

/* Decodes the next @count of the pairs that @self, a copy of a stretch's, has left. */
void pf_pairs_decode(PfPairs *self, PfObject (*pairs)[2], size_t count);
