#include "report/heat_map.h"

#include <math.h>

PfHeatMap *pf_heat_map_new(PfArena *arena, const char *title, size_t row_count, size_t column_count)
{
    PfHeatMap *self = pf_arena_new0(arena, PfHeatMap);
    size_t cell_count = row_count * column_count;

    pf_chart_init(&self->chart, arena, PF_CHART_HEAT_MAP, title);
    self->row_count = row_count;
    self->column_count = column_count;
    self->rows = pf_arena_own(arena, g_new0(PfHeatLabel, row_count), g_free);
    self->columns = pf_arena_own(arena, g_new0(PfHeatLabel, column_count), g_free);
    self->cells = pf_arena_own(arena, g_new0(PfHeatCell, cell_count), g_free);
    for (size_t i = 0; i < cell_count; i++)
        self->cells[i].value = NAN;
    return self;
}

PfHeatCell *pf_heat_map_cell(const PfHeatMap *self, size_t row, size_t column)
{
    g_assert(row < self->row_count && column < self->column_count);
    return &self->cells[row * self->column_count + column];
}
