#include "report/bars.h"

#include <math.h>

PfBars *pf_bars_new(PfArena *arena, const char *title)
{
    PfBars *self = pf_arena_new0(arena, PfBars);

    pf_chart_init(&self->chart, arena, PF_CHART_BARS, title);
    pf_axis_init(&self->axis, arena);
    self->rows = pf_arena_list(arena);
    return self;
}

PfBar *pf_bars_add(PfBars *self, const char *label)
{
    PfArena *arena = self->chart.arena;
    PfBar *bar = pf_arena_new0(arena, PfBar);

    bar->arena = arena;
    bar->label = pf_arena_copy(arena, label);
    bar->segments = pf_arena_array(arena, sizeof(PfSegment));
    bar->replicates = pf_arena_array(arena, sizeof(double));
    pf_facets_init(&bar->facets, arena);
    bar->estimate = NAN;
    bar->low = NAN;
    bar->high = NAN;
    g_ptr_array_add(self->rows, bar);
    return bar;
}

PfSegment *pf_bar_add_segment(PfBar *self, double length, PfColour colour)
{
    PfSegment segment = {.length = length, .colour = colour};

    g_array_append_val(self->segments, segment);
    return &g_array_index(self->segments, PfSegment, self->segments->len - 1);
}
