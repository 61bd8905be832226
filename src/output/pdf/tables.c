#include "output/pdf/tables.h"

#include "output/pdf/columns.h"

#include <math.h>

#define ROW_PADDING 3.5
#define HAIRLINE 0.7
#define BAR_INSET 2.5
#define BAR_STRENGTH 0.16
#define BAR_RADIUS 2.0
#define SWATCH_SIZE 8.0
#define CAPTION_SPACE 5.0
#define MOST_HEADER_LINES 5
#define MOST_CELL_LINES 40
/* The fewest rows that a page break leaves on either side. */
#define FEWEST_ROWS 3

static const PfColumn *column_at(const PfTable *table, const PfColumnWidth *place)
{
    return &g_array_index(table->columns, PfColumn, place->index);
}

/* Adds the column titles at the bottom of @slab. */
static void set_header(PfGalley *galley, PfSlab *slab, const PfTable *table,
                       const PfColumnPlan *plan)
{
    g_autoptr(GPtrArray) titles = g_ptr_array_new();
    double height = 0;

    for (guint i = 0; i < plan->columns->len; i++) {
        const PfColumnWidth *place = &g_array_index(plan->columns, PfColumnWidth, i);
        const PfColumn *column = column_at(table, place);
        PfTextStyle style = pf_header_style(plan);

        style.right_aligned = column->type == PF_COLUMN_NUMBER;
        PfProse *title = pf_prose_new_plain(galley, column->title, style, place->width);
        g_ptr_array_add(titles, pf_prose_limit(title, MOST_HEADER_LINES));
        height = fmax(height, pf_prose_height(title));
    }
    slab->height += height + 2 * ROW_PADDING;
    for (guint i = 0; i < titles->len; i++) {
        const PfProse *title = g_ptr_array_index(titles, i);

        pf_prose_set(title, slab, g_array_index(plan->columns, PfColumnWidth, i).x,
                     slab->height - ROW_PADDING - pf_prose_height(title));
    }
    pf_slab_rule(slab, slab->height, HAIRLINE, PF_COLOUR_FAINT);
}

static void set_continued_title(PfGalley *galley, PfSlab *slab, const PfTable *table)
{
    if (table->title == NULL)
        return;

    const char *title = pf_arena_printf(galley->arena, "%s (continued)", table->title);
    slab->height = pf_prose_set(
        pf_prose_new_elided(galley, title, pf_title_style, PF_CONTENT_WIDTH), slab, 0, 0);
}

/* @line is the room for the cell's first line. */
static void set_cell_marks(PfSlab *slab, const PfCell *cell, PfBox line)
{
    if (cell->bar > 0) {
        PfBox bar = {line.x - BAR_INSET, BAR_INSET,
                     fmin(cell->bar, 1) * (line.width + 2 * BAR_INSET),
                     line.height + 2 * (ROW_PADDING - BAR_INSET) - HAIRLINE};

        pf_slab_fill(slab, bar, PF_COLOUR_ACCENT, BAR_STRENGTH, BAR_RADIUS);
    }
    if (cell->swatch != PF_COLOUR_NONE) {
        PfBox dot = {line.x + pf_cell_lead(cell) - PF_SWATCH_ROOM,
                     line.y + (line.height - SWATCH_SIZE) / 2, SWATCH_SIZE, SWATCH_SIZE};

        pf_slab_fill(slab, dot, cell->swatch, 1, SWATCH_SIZE / 2);
    }
}

/* Returns: the height of the cell's text. */
static double set_cell(PfGalley *galley, PfSlab *slab, const PfCell *cell, PfColumnType type,
                       PfTextStyle style, PfBox line)
{
    gboolean linked = pf_galley_reaches(galley, cell->link);
    double lead = pf_cell_lead(cell);
    PfProse *prose = NULL;

    style.right_aligned = type == PF_COLUMN_NUMBER;
    if (linked && cell->colour == PF_COLOUR_NONE)
        style.colour = PF_COLOUR_ACCENT;
    if (type == PF_COLUMN_TEXT)
        prose = pf_prose_new_plain(galley, cell->text, style, line.width - lead);
    else
        prose = pf_prose_new_elided(galley, cell->text, style, line.width - lead);

    set_cell_marks(slab, cell, line);
    pf_prose_set(pf_prose_limit(prose, MOST_CELL_LINES), slab, line.x + lead, line.y);
    line.height = fmax(line.height, pf_prose_height(prose));
    if (linked)
        pf_slab_link(slab, line, cell->link);
    return line.height;
}

static PfSlab *add_row(PfGalley *galley, const PfTable *table, const PfTableRow *row,
                       const PfColumnPlan *plan)
{
    PfSlab *slab = pf_galley_add(galley);
    double height = 0;

    for (guint i = 0; i < plan->columns->len; i++) {
        const PfColumnWidth *place = &g_array_index(plan->columns, PfColumnWidth, i);

        if (place->index >= row->cells->len)
            break;

        const PfCell *cell = g_ptr_array_index(row->cells, place->index);
        PfTextStyle style = pf_cell_style(plan, cell);
        PfBox line = {place->x, ROW_PADDING, place->width, style.leading};

        height =
            fmax(height, set_cell(galley, slab, cell, column_at(table, place)->type, style, line));
    }
    slab->height = height + 2 * ROW_PADDING;
    pf_slab_rule(slab, slab->height, HAIRLINE, PF_COLOUR_GRID);
    return slab;
}

static void flow_part(PfGalley *galley, const PfTable *table, const PfColumnPlan *plan,
                      gboolean continued)
{
    PfSlab *header = pf_galley_add(galley);
    PfSlab *repeated = pf_slab_new(galley->arena);
    guint first_row = galley->slabs->len;

    if (continued)
        set_continued_title(galley, header, table);
    set_header(galley, header, table, plan);
    header->keeps_with_next = table->rows->len > 0;

    set_continued_title(galley, repeated, table);
    set_header(galley, repeated, table, plan);
    for (guint i = 0; i < table->rows->len; i++)
        add_row(galley, table, g_ptr_array_index(table->rows, i), plan)->header = repeated;
    pf_galley_keep_ends(galley, first_row, FEWEST_ROWS);
}

void pf_flow_table(PfGalley *galley, const PfTable *table)
{
    guint from = 0;

    pf_galley_space(galley, PF_FIGURE_SPACE);
    pf_flow_title(galley, table->title);
    while (from < table->columns->len) {
        PfColumnPlan plan = pf_plan_columns(galley, table, from);

        pf_galley_space(galley, PF_FIGURE_SPACE);
        flow_part(galley, table, &plan, from > 0);
        from = plan.end;
    }
    if (table->caption != NULL) {
        pf_galley_end_title(galley, CAPTION_SPACE);
        pf_prose_flow(pf_prose_new(galley, table->caption, pf_caption_style, PF_CONTENT_WIDTH), 0);
    }
    pf_galley_space(galley, PF_FIGURE_SPACE);
}
