/* Numbers distinct names from 0, in order of first appearance. For one thread at a time. */
#pragma once

#include <glib.h>

typedef struct PfNames PfNames;

PfNames *pf_names_new(void);
void pf_names_free(PfNames *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfNames, pf_names_free)

/* Returns: the number of @name, which is added if it is new. Invalid UTF-8 is mended first. */
guint pf_names_add(PfNames *self, const char *name);

/* Returns: whether @name is known, and then its number in @id. */
gboolean pf_names_find(const PfNames *self, const char *name, guint *id);

/* Returns: the name, valid as long as @self. */
const char *pf_names_get(const PfNames *self, guint id);
guint pf_names_count(const PfNames *self);
