#include "report/flame.h"

PfFlame *pf_flame_new(PfArena *arena, const char *title)
{
    PfFlame *self = pf_arena_new0(arena, PfFlame);

    pf_chart_init(&self->chart, arena, PF_CHART_FLAME, title);
    self->frames = pf_arena_array(arena, sizeof(PfFrame));
    return self;
}

PfFrame *pf_flame_add(PfFlame *self, const char *label, unsigned depth, double start, double width)
{
    PfFrame frame = {.label = pf_arena_copy(self->chart.arena, label),
                     .depth = depth,
                     .start = start,
                     .width = width,
                     .strength = 1};

    g_array_append_val(self->frames, frame);
    return &g_array_index(self->frames, PfFrame, self->frames->len - 1);
}
