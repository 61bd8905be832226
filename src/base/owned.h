/* Common objects that are made to last as long as an arena. */
#pragma once

#include "base/arena.h"
#include "base/names.h"

/* Returns: no names yet. */
PfNames *pf_arena_names(PfArena *arena);

/* Returns: an empty table whose keys are strings. It borrows its keys and values. */
GHashTable *pf_arena_string_table(PfArena *arena);

/* Returns: what pf_abridge makes of @text. */
const char *pf_arena_abridge(PfArena *arena, const char *text, size_t characters);

/* Returns: @text with a capital at its start, if that is an ASCII letter. */
const char *pf_arena_capitalise(PfArena *arena, const char *text);
