/* Many small things with one lifetime. An arena is used by one thread at a time. */
#pragma once

#include <glib.h>

typedef struct PfArena PfArena;

PfArena *pf_arena_new(void);
void pf_arena_free(PfArena *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfArena, pf_arena_free)

/* Hands @object over; @destroy runs when the arena is freed. Returns: @object. */
gpointer pf_arena_own(PfArena *self, gpointer object, GDestroyNotify destroy);

/* Returns: a zeroed TYPE. */
#define pf_arena_new0(self, Type) ((Type *)pf_arena_own(self, g_new0(Type, 1), g_free))

/* Returns: a copy of @text, or NULL for NULL. */
const char *pf_arena_copy(PfArena *self, const char *text);
const char *pf_arena_printf(PfArena *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Both return an empty container that the arena owns. */
GPtrArray *pf_arena_list(PfArena *self);
GArray *pf_arena_array(PfArena *self, size_t element_size);
