/* Spot's `run` keys: which runs to read, and which of the keys have found one. */
#pragma once

#include "job/settings.h"

typedef struct PfSelection PfSelection;

/* @arena owns the result. */
PfSelection *pf_selection_new(PfArena *arena, const char *const *names);

/* Returns: whether a run known as @name is wanted. */
gboolean pf_selection_wants(const PfSelection *self, const char *name);

/* Notes that a run known as @name was read. Any thread may call it. */
void pf_selection_meet(PfSelection *self, const char *name);

/* Returns: FALSE with @error set if some name has met no run. */
gboolean pf_selection_finish(const PfSelection *self, GError **error);
