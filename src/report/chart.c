#include "report/chart.h"

#include <math.h>

void pf_chart_init(PfChart *self, PfArena *arena, PfChartType type, const char *title)
{
    self->type = type;
    self->arena = arena;
    self->title = pf_arena_copy(arena, title);
    self->legend = pf_arena_array(arena, sizeof(PfLegendEntry));
}

void pf_chart_add_legend(PfChart *self, const char *label, PfColour colour)
{
    PfLegendEntry entry = {pf_arena_copy(self->arena, label), colour};

    g_array_append_val(self->legend, entry);
}

void pf_axis_init(PfAxis *self, PfArena *arena)
{
    self->arena = arena;
    self->min = NAN;
    self->max = NAN;
    self->ticks = pf_arena_array(arena, sizeof(PfTick));
    self->guides = pf_arena_array(arena, sizeof(PfGuide));
}

void pf_axis_add_tick(PfAxis *self, double value, const char *label)
{
    PfTick tick = {value, pf_arena_copy(self->arena, label)};

    g_array_append_val(self->ticks, tick);
}

void pf_axis_add_guide(PfAxis *self, double from, double to, const char *label, PfColour colour)
{
    PfGuide guide = {from, to, pf_arena_copy(self->arena, label), colour};

    g_array_append_val(self->guides, guide);
}
