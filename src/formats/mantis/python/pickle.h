/* Runs a pickle of protocol 2 to 5 over inert objects: no name in it is looked up or called. */
#pragma once

#include "formats/mantis/python/object.h"

#define PF_PICKLE_FIRST_BYTE '\x80'
#define PF_PICKLE_DEPTH_LIMIT 1000
#define PF_PICKLE_STACK_LIMIT 1000000
#define PF_PICKLE_MEMORY_LIMIT_MIB 4096

/* With @skips_pairs, lists may hold stretches of pairs (see pairs.h), and a pickle that uses such
 * pairs in any other way fails: load it again without.
 * Returns: (nullable): the pickled value, which lives in @pool and borrows from @bytes; or NULL
 * with @error set, which gives the offset but no file name. */
const PfObject *pf_pickle_load(PfObjectPool *pool, const guint8 *bytes, size_t size,
                               gboolean skips_pairs, GError **error);
