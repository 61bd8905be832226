#include "output/pdf/galley.h"

PfGalley *pf_galley_new(PfArena *arena, PfStudio *studio)
{
    PfGalley *self = pf_arena_new0(arena, PfGalley);

    self->arena = arena;
    self->studio = studio;
    self->typesetter = pf_studio_typesetter(studio);
    self->slabs = pf_arena_list(arena);
    self->targets = pf_arena_own(arena, g_hash_table_new(g_str_hash, g_str_equal),
                                 (GDestroyNotify)g_hash_table_unref);
    self->next = pf_slab_new(arena);
    return self;
}

PfSlab *pf_galley_add(PfGalley *self)
{
    PfSlab *slab = self->next;

    g_ptr_array_add(self->slabs, slab);
    self->next = pf_slab_new(self->arena);
    self->next->block = slab->block;
    self->next->topic = slab->topic;
    self->next->role = slab->role;
    self->after_title = FALSE;
    return slab;
}

PfSlab *pf_galley_last(const PfGalley *self)
{
    return g_ptr_array_index(self->slabs, self->slabs->len - 1);
}

void pf_galley_begin_block(PfGalley *self, PfRole role)
{
    self->next->block++;
    self->next->role = role;
}

void pf_galley_begin_topic(PfGalley *self)
{
    self->next->topic++;
}

void pf_galley_space(PfGalley *self, double space)
{
    if (!self->after_title)
        self->next->space_above = MAX(self->next->space_above, space);
}

void pf_galley_end_title(PfGalley *self, double space)
{
    pf_galley_last(self)->keeps_with_next = TRUE;
    self->next->space_above = space;
    self->after_title = TRUE;
}

void pf_galley_anchor(PfGalley *self, const char *anchor)
{
    if (anchor == NULL)
        return;
    if (self->next->anchors == NULL)
        self->next->anchors = pf_arena_list(self->arena);
    g_ptr_array_add(self->next->anchors, (gpointer)anchor);
}

gboolean pf_galley_reaches(const PfGalley *self, const char *link)
{
    return link != NULL && g_hash_table_contains(self->targets, link);
}

void pf_galley_keep_ends(PfGalley *self, guint first, guint least)
{
    for (guint i = first; i + 1 < self->slabs->len; i++) {
        PfSlab *slab = g_ptr_array_index(self->slabs, i);
        guint before = i + 1 - first;
        guint after = self->slabs->len - (i + 1);

        if (before < least || after < least)
            slab->keeps_with_next = TRUE;
    }
}
