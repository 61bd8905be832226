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

/* Adds the column titles at the bottom of @line_box. */
static void set_header(PfFlow *flow, PfLineBox *line_box, const PfTable *table,
                       const PfColumnPlan *plan)
{
    g_autoptr(GPtrArray) titles = g_ptr_array_new();
    double height = 0;

    for (guint i = 0; i < plan->columns->len; i++) {
        const PfColumnWidth *place = &g_array_index(plan->columns, PfColumnWidth, i);
        const PfColumn *column = column_at(table, place);
        PfProseStyle style = pf_header_style(plan);

        style.right_aligned = column->type == PF_COLUMN_NUMBER;
        PfProse *title = pf_prose_new_plain(flow, column->title, style, place->width);
        g_ptr_array_add(titles, pf_prose_limit(title, MOST_HEADER_LINES));
        height = fmax(height, pf_prose_height(title));
    }
    line_box->height += height + 2 * ROW_PADDING;
    for (guint i = 0; i < titles->len; i++) {
        const PfProse *title = g_ptr_array_index(titles, i);

        pf_prose_set(title, line_box, g_array_index(plan->columns, PfColumnWidth, i).x,
                     line_box->height - ROW_PADDING - pf_prose_height(title));
    }
    pf_line_box_rule(line_box, line_box->height, HAIRLINE, PF_COLOUR_FAINT);
}

static void set_continued_title(PfFlow *flow, PfLineBox *line_box, const PfTable *table)
{
    if (table->title == NULL)
        return;

    const char *title = pf_arena_printf(flow->arena, "%s (continued)", table->title);
    line_box->height = pf_prose_set(
        pf_prose_new_elided(flow, title, pf_title_style, PF_CONTENT_WIDTH), line_box, 0, 0);
}

/* @line is the room for the cell's first line. */
static void set_cell_marks(PfLineBox *line_box, const PfCell *cell, PfPageBox line)
{
    if (cell->bar > 0) {
        PfPageBox bar = {line.x - BAR_INSET, BAR_INSET,
                         fmin(cell->bar, 1) * (line.width + 2 * BAR_INSET),
                         line.height + 2 * (ROW_PADDING - BAR_INSET) - HAIRLINE};

        pf_line_box_fill(line_box, bar, PF_COLOUR_ACCENT, BAR_STRENGTH, BAR_RADIUS);
    }
    if (cell->swatch != PF_COLOUR_NONE) {
        PfPageBox dot = {line.x + pf_cell_lead(cell) - PF_SWATCH_ROOM,
                         line.y + (line.height - SWATCH_SIZE) / 2, SWATCH_SIZE, SWATCH_SIZE};

        pf_line_box_fill(line_box, dot, cell->swatch, 1, SWATCH_SIZE / 2);
    }
}

/* Returns: the height of the cell's text. */
static double set_cell(PfFlow *flow, PfLineBox *line_box, const PfCell *cell, PfColumnType type,
                       PfProseStyle style, PfPageBox line)
{
    gboolean linked = pf_flow_reaches(flow, cell->link);
    double lead = pf_cell_lead(cell);
    PfProse *prose = NULL;

    style.right_aligned = type == PF_COLUMN_NUMBER;
    if (linked && cell->colour == PF_COLOUR_NONE)
        style.colour = PF_COLOUR_ACCENT;
    if (type == PF_COLUMN_TEXT)
        prose = pf_prose_new_plain(flow, cell->text, style, line.width - lead);
    else
        prose = pf_prose_new_elided(flow, cell->text, style, line.width - lead);

    set_cell_marks(line_box, cell, line);
    pf_prose_set(pf_prose_limit(prose, MOST_CELL_LINES), line_box, line.x + lead, line.y);
    line.height = fmax(line.height, pf_prose_height(prose));
    if (linked)
        pf_line_box_link(line_box, line, cell->link);
    return line.height;
}

static PfLineBox *add_row(PfFlow *flow, const PfTable *table, const PfTableRow *row,
                          const PfColumnPlan *plan)
{
    PfLineBox *line_box = pf_flow_add(flow);
    double height = 0;

    for (guint i = 0; i < plan->columns->len; i++) {
        const PfColumnWidth *place = &g_array_index(plan->columns, PfColumnWidth, i);

        if (place->index >= row->cells->len)
            break;

        const PfCell *cell = g_ptr_array_index(row->cells, place->index);
        PfProseStyle style = pf_cell_style(plan, cell);
        PfPageBox line = {place->x, ROW_PADDING, place->width, style.leading};

        height = fmax(height,
                      set_cell(flow, line_box, cell, column_at(table, place)->type, style, line));
    }
    line_box->height = height + 2 * ROW_PADDING;
    pf_line_box_rule(line_box, line_box->height, HAIRLINE, PF_COLOUR_GRID);
    return line_box;
}

static void flow_part(PfFlow *flow, const PfTable *table, const PfColumnPlan *plan,
                      gboolean continued)
{
    PfLineBox *header = pf_flow_add(flow);
    PfLineBox *repeated = pf_line_box_new(flow->arena);
    guint first_row = flow->line_boxes->len;

    if (continued)
        set_continued_title(flow, header, table);
    set_header(flow, header, table, plan);
    header->keeps_with_next = table->rows->len > 0;

    set_continued_title(flow, repeated, table);
    set_header(flow, repeated, table, plan);
    for (guint i = 0; i < table->rows->len; i++)
        add_row(flow, table, g_ptr_array_index(table->rows, i), plan)->header = repeated;
    pf_flow_keep_ends(flow, first_row, FEWEST_ROWS);
}

void pf_flow_table(PfFlow *flow, const PfTable *table)
{
    guint from = 0;

    pf_flow_space(flow, PF_FIGURE_SPACE);
    pf_flow_title(flow, table->title);
    while (from < table->columns->len) {
        PfColumnPlan plan = pf_plan_columns(flow, table, from);

        pf_flow_space(flow, PF_FIGURE_SPACE);
        flow_part(flow, table, &plan, from > 0);
        from = plan.end;
    }
    if (table->caption != NULL) {
        pf_flow_end_title(flow, CAPTION_SPACE);
        pf_prose_flow(pf_prose_new(flow, table->caption, pf_caption_style, PF_CONTENT_WIDTH), 0);
    }
    pf_flow_space(flow, PF_FIGURE_SPACE);
}
