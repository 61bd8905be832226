#include "report/plot.h"

#include <math.h>

PfPlot *pf_plot_new(PfArena *arena, const char *title)
{
    PfPlot *self = pf_arena_new0(arena, PfPlot);

    pf_chart_init(&self->chart, arena, PF_CHART_PLOT, title);
    pf_axis_init(&self->x, arena);
    pf_axis_init(&self->y, arena);
    self->series = pf_arena_list(arena);
    return self;
}

PfSeries *pf_plot_add_series(PfPlot *self, const char *name, PfColour colour, unsigned style)
{
    PfArena *arena = self->chart.arena;
    PfSeries *series = pf_arena_new0(arena, PfSeries);

    series->name = pf_arena_copy(arena, name);
    series->colour = colour;
    series->style = style;
    series->points = pf_arena_array(arena, sizeof(PfPoint));
    g_ptr_array_add(self->series, series);
    return series;
}

gboolean pf_series_has_line(const PfSeries *self)
{
    return (self->style & (PF_SERIES_LINE | PF_SERIES_STEPS | PF_SERIES_STACKED)) != 0;
}

PfPoint *pf_series_add(PfSeries *self, double x, double y)
{
    PfPoint point = {.x = x, .y = y, .low = NAN, .high = NAN, .outer_low = NAN, .outer_high = NAN};

    g_array_append_val(self->points, point);
    return &g_array_index(self->points, PfPoint, self->points->len - 1);
}
