#include "base/arena.h"

typedef struct {
    gpointer object;
    GDestroyNotify destroy;
} Owned;

struct PfArena {
    GStringChunk *strings;
    GArray *owned;
};

PfArena *pf_arena_new(void)
{
    PfArena *self = g_new(PfArena, 1);

    self->strings = g_string_chunk_new(4096);
    self->owned = g_array_new(FALSE, FALSE, sizeof(Owned));
    return self;
}

void pf_arena_free(PfArena *self)
{
    for (guint i = self->owned->len; i > 0; i--) {
        const Owned *owned = &g_array_index(self->owned, Owned, i - 1);
        owned->destroy(owned->object);
    }
    g_array_unref(self->owned);
    g_string_chunk_free(self->strings);
    g_free(self);
}

gpointer pf_arena_own(PfArena *self, gpointer object, GDestroyNotify destroy)
{
    Owned owned = {object, destroy};

    g_array_append_val(self->owned, owned);
    return object;
}

const char *pf_arena_copy(PfArena *self, const char *text)
{
    return text == NULL ? NULL : g_string_chunk_insert(self->strings, text);
}

const char *pf_arena_printf(PfArena *self, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return pf_arena_copy(self, text);
}

GPtrArray *pf_arena_list(PfArena *self)
{
    return pf_arena_own(self, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
}

GArray *pf_arena_array(PfArena *self, size_t element_size)
{
    GArray *array = g_array_new(FALSE, TRUE, element_size);

    return pf_arena_own(self, array, (GDestroyNotify)g_array_unref);
}
