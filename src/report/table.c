#include "report/table.h"

#include <math.h>

PfTable *pf_table_new(PfArena *arena, const char *title)
{
    PfTable *self = pf_arena_new0(arena, PfTable);

    self->arena = arena;
    self->title = pf_arena_copy(arena, title);
    self->columns = pf_arena_array(arena, sizeof(PfColumn));
    self->rows = pf_arena_list(arena);
    return self;
}

void pf_table_add_column(PfTable *self, PfColumnType type, const char *title)
{
    PfColumn column = {pf_arena_copy(self->arena, title), type};

    g_array_append_val(self->columns, column);
}

PfTableRow *pf_table_add_row(PfTable *self)
{
    PfTableRow *row = pf_arena_new0(self->arena, PfTableRow);

    row->arena = self->arena;
    row->cells = pf_arena_list(self->arena);
    pf_facets_init(&row->facets, self->arena);
    g_ptr_array_add(self->rows, row);
    return row;
}

PfCell *pf_cell_text(PfTableRow *row, const char *text)
{
    PfCell *cell = pf_arena_new0(row->arena, PfCell);

    cell->text = pf_arena_copy(row->arena, text);
    cell->value = NAN;
    cell->bar = NAN;
    g_ptr_array_add(row->cells, cell);
    return cell;
}

PfCell *pf_cell_name(PfTableRow *row, const char *shown, const char *whole)
{
    PfCell *cell = pf_cell_text(row, shown);

    cell->tooltip = pf_arena_copy(row->arena, whole);
    return cell;
}

PfCell *pf_cell_figure(PfTableRow *row, double value, PfFigure figure)
{
    PfCell *cell = pf_cell_text(row, figure.text);

    cell->value = value;
    return cell;
}

PfCell *pf_cell_quantity(PfTableRow *row, double value, const char *unit)
{
    return pf_cell_figure(row, value, pf_quantity(value, unit));
}

static gboolean is_column_empty(const PfTable *self, guint column)
{
    for (guint i = 0; i < self->rows->len; i++) {
        const PfCell *cell = ((const PfTableRow *)self->rows->pdata[i])->cells->pdata[column];

        if (cell->text[0] != '\0' && !g_str_equal(cell->text, pf_number(NAN).text))
            return FALSE;
    }
    return TRUE;
}

void pf_table_drop_empty_columns(PfTable *self)
{
    for (guint column = self->columns->len; column > 0; column--) {
        if (!is_column_empty(self, column - 1))
            continue;
        g_array_remove_index(self->columns, column - 1);
        for (guint i = 0; i < self->rows->len; i++)
            g_ptr_array_remove_index(((PfTableRow *)self->rows->pdata[i])->cells, column - 1);
    }
}
