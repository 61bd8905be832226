#include "output/pdf/flow.h"

#include "base/owned.h"

PfFlow *pf_flow_new(PfArena *arena, PfSceneCache *scenes)
{
    PfFlow *self = pf_arena_new0(arena, PfFlow);

    self->arena = arena;
    self->scenes = scenes;
    self->typesetter = pf_scene_cache_typesetter(scenes);
    self->line_boxes = pf_arena_list(arena);
    self->targets = pf_arena_string_table(arena);
    self->next = pf_line_box_new(arena);
    return self;
}

PfLineBox *pf_flow_add(PfFlow *self)
{
    PfLineBox *line_box = self->next;

    g_ptr_array_add(self->line_boxes, line_box);
    self->next = pf_line_box_new(self->arena);
    self->next->block = line_box->block;
    self->next->topic = line_box->topic;
    self->next->role = line_box->role;
    self->after_title = FALSE;
    return line_box;
}

PfLineBox *pf_flow_last(const PfFlow *self)
{
    return g_ptr_array_index(self->line_boxes, self->line_boxes->len - 1);
}

void pf_flow_begin_block(PfFlow *self, PfRole role)
{
    self->next->block++;
    self->next->role = role;
}

void pf_flow_begin_topic(PfFlow *self)
{
    self->next->topic++;
}

void pf_flow_space(PfFlow *self, double space)
{
    if (!self->after_title)
        self->next->space_above = MAX(self->next->space_above, space);
}

void pf_flow_end_title(PfFlow *self, double space)
{
    pf_flow_last(self)->keeps_with_next = TRUE;
    self->next->space_above = space;
    self->after_title = TRUE;
}

void pf_flow_anchor(PfFlow *self, const char *anchor)
{
    if (anchor == NULL)
        return;
    if (self->next->anchors == NULL)
        self->next->anchors = pf_arena_list(self->arena);
    g_ptr_array_add(self->next->anchors, (gpointer)anchor);
}

gboolean pf_flow_reaches(const PfFlow *self, const char *link)
{
    return link != NULL && g_hash_table_contains(self->targets, link);
}

void pf_flow_keep_ends(PfFlow *self, guint first, guint least)
{
    for (guint i = first; i + 1 < self->line_boxes->len; i++) {
        PfLineBox *line_box = g_ptr_array_index(self->line_boxes, i);
        guint before = i + 1 - first;
        guint after = self->line_boxes->len - (i + 1);

        if (before < least || after < least)
            line_box->keeps_with_next = TRUE;
    }
}
