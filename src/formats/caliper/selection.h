/* Spot's `run` keys: which runs to read, and which of the keys have found one. */
#pragma once

#include "base/arena.h"

typedef struct PfSelection PfSelection;

/* @arena owns the result. */
PfSelection *pf_selection_new(PfArena *arena, const char *const *names);

/* Returns: whether a run known as @name is wanted. */
gboolean pf_selection_wants(const PfSelection *self, const char *name);

/* Notes that a run known as @name was read. Any thread may call it. */
void pf_selection_mark_found(PfSelection *self, const char *name);

/* Returns: FALSE with @error set if no run of some name was found. */
gboolean pf_selection_finish(const PfSelection *self, GError **error);
