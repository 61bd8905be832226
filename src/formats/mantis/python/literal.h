/* Python literals as repr() writes them, with numpy scalars and datetimes. Nothing is evaluated. */
#pragma once

#include "formats/mantis/python/object.h"

#define PF_LITERAL_DEPTH_LIMIT 100

/* Returns: (nullable): the value that is all of @text, which lives in @pool and borrows from @text;
 * or NULL with @error set. */
const PfObject *pf_literal_parse(PfObjectPool *pool, const char *text, size_t length,
                                 GError **error);
