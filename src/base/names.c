#include "base/names.h"

struct PfNames {
    GStringChunk *storage;
    GHashTable *ids;
    GPtrArray *names;
};

PfNames *pf_names_new(void)
{
    PfNames *self = g_new(PfNames, 1);

    self->storage = g_string_chunk_new(4096);
    self->ids = g_hash_table_new(g_str_hash, g_str_equal);
    self->names = g_ptr_array_new();
    return self;
}

void pf_names_free(PfNames *self)
{
    g_ptr_array_unref(self->names);
    g_hash_table_unref(self->ids);
    g_string_chunk_free(self->storage);
    g_free(self);
}

gboolean pf_names_find(const PfNames *self, const char *name, guint *id)
{
    gpointer value = NULL;
    gboolean is_known = g_hash_table_lookup_extended(self->ids, name, NULL, &value);

    *id = GPOINTER_TO_UINT(value);
    return is_known;
}

guint pf_names_add(PfNames *self, const char *name)
{
    guint id = 0;

    if (pf_names_find(self, name, &id))
        return id;

    g_autofree char *valid = g_utf8_make_valid(name, -1);
    if (pf_names_find(self, valid, &id))
        return id;

    char *stored = g_string_chunk_insert(self->storage, valid);
    id = self->names->len;
    g_ptr_array_add(self->names, stored);
    g_hash_table_insert(self->ids, stored, GUINT_TO_POINTER(id));
    return id;
}

const char *pf_names_get(const PfNames *self, guint id)
{
    return self->names->pdata[id];
}

guint pf_names_count(const PfNames *self)
{
    return self->names->len;
}
