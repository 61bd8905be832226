/* Names for sources that were found. A name is a key in the history, so it should last. */
#pragma once

#include "base/arena.h"

/* Each of @places is a GStrv: the folders on the way to a source, and perhaps words for its files.
 * Returns: for each a unique name, of the last words that tell it from the others. @arena owns
 * them. @formats has a last resort for each. */
GPtrArray *pf_name_places(PfArena *arena, const GPtrArray *places, const GPtrArray *formats);
