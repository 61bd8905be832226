#include "output/pdf/columns.h"

#include <math.h>

#define LARGEST_FONT 11.0
#define SMALLEST_FONT 9.0
#define WIDEST_PADDING 6.0
#define WIDEST_GAP 24.0
#define LINE_SPACING 1.32
#define HEADER_SCALE 0.91
#define INDENT_STEP 11.0
#define DEEPEST_INDENT 14U
/* The narrowest that a column of long names or of sentences gets, in font sizes. */
#define NARROWEST_NAME 13.0
#define NARROWEST_TEXT 10.0
#define WIDEST_HEADER_WORD 8.0
/* Any two columns must fit side by side. */
#define WIDEST_NEED (0.45 * PF_CONTENT_WIDTH)
#define BAR_WIDTH 76.0
/* Less width than these is not worth sharing out, or adding to a column. */
#define LEAST_SPARE 0.01
#define LEAST_GAIN 1e-6

/* The widths that a column asks for, most pressing first. */
typedef enum {
    NEED_LEAST,  /* no figure is broken */
    NEED_CELLS,  /* no cell is wrapped or elided, and bars have room */
    NEED_HEADER, /* the header takes one line */
    NEED_COUNT,
} Need;

typedef struct {
    double width[NEED_COUNT];
} Needs;

PfProseStyle pf_header_style(const PfColumnPlan *plan)
{
    double size = plan->font_size * HEADER_SCALE;

    return (PfProseStyle){{size, TRUE}, size * LINE_SPACING, PF_COLOUR_MUTED};
}

PfProseStyle pf_cell_style(const PfColumnPlan *plan, const PfCell *cell)
{
    return (PfProseStyle){{plan->font_size, cell->strong},
                          plan->font_size * LINE_SPACING,
                          pf_colour_or(cell->colour, PF_COLOUR_INK)};
}

double pf_cell_lead(const PfCell *cell)
{
    return MIN(cell->indent, DEEPEST_INDENT) * INDENT_STEP +
           (cell->swatch == PF_COLOUR_NONE ? 0 : PF_SWATCH_ROOM);
}

static double text_width(PfFlow *flow, PfFont font, const char *text)
{
    return text == NULL ? 0 : pf_typesetter_width(flow->typesetter, font, text);
}

static double widest_header_word(PfFlow *flow, const PfColumnPlan *plan, const char *title)
{
    g_auto(GStrv) words = g_strsplit(title == NULL ? "" : title, " ", -1);
    double widest = 0;

    for (char **word = words; *word != NULL; word++)
        widest = fmax(widest, text_width(flow, pf_header_style(plan).font, *word));
    return fmin(widest, WIDEST_HEADER_WORD * plan->font_size);
}

static Needs measure_column(PfFlow *flow, const PfColumnPlan *plan, const PfTable *table,
                            guint index)
{
    const PfColumn *column = &g_array_index(table->columns, PfColumn, index);
    double narrowest = column->type == PF_COLUMN_NAME ? NARROWEST_NAME : NARROWEST_TEXT;
    double least = widest_header_word(flow, plan, column->title);
    double cells = least;
    double header = text_width(flow, pf_header_style(plan).font, column->title);

    for (guint i = 0; i < table->rows->len; i++) {
        const PfTableRow *row = g_ptr_array_index(table->rows, i);

        if (index >= row->cells->len)
            continue;

        const PfCell *cell = g_ptr_array_index(row->cells, index);
        double width = text_width(flow, pf_cell_style(plan, cell).font, cell->text);

        cells = fmax(cells, pf_cell_lead(cell) + width);
        if (column->type != PF_COLUMN_NUMBER)
            width = fmin(width, narrowest * plan->font_size);
        least = fmax(least, pf_cell_lead(cell) + width);
        if (!isnan(cell->bar))
            cells = fmax(cells, BAR_WIDTH);
    }
    return (Needs){{fmin(least, WIDEST_NEED), cells, header}};
}

/* Gives columns their least width for as long as they fit. Returns: the width that is left. */
static double take_columns(PfFlow *flow, PfColumnPlan *plan, const PfTable *table, guint from,
                           GArray *needs)
{
    double spare = PF_CONTENT_WIDTH;

    g_array_set_size(plan->columns, 0);
    g_array_set_size(needs, 0);
    for (plan->end = 0; plan->end < table->columns->len; plan->end = MAX(plan->end + 1, from)) {
        Needs need = measure_column(flow, plan, table, plan->end);
        PfColumnWidth column = {plan->end, .width = need.width[NEED_LEAST]};

        if (column.width + 2 * plan->padding > spare)
            break;
        spare -= column.width + 2 * plan->padding;
        g_array_append_val(plan->columns, column);
        g_array_append_val(needs, need);
    }
    return spare;
}

/* Shares @spare equally among the columns that are short of @need. Returns: what is left. */
static double grow(GArray *columns, const GArray *needs, Need need, double spare)
{
    gboolean grew = TRUE;

    while (grew && spare > LEAST_SPARE) {
        double share = spare / columns->len;

        grew = FALSE;
        for (guint i = 0; i < columns->len; i++) {
            PfColumnWidth *column = &g_array_index(columns, PfColumnWidth, i);
            double gain = fmin(share, g_array_index(needs, Needs, i).width[need] - column->width);

            if (gain > LEAST_GAIN) {
                column->width += gain;
                spare -= gain;
                grew = TRUE;
            }
        }
    }
    return spare;
}

/* Shares out @spare. Words that follow figures take theirs on the left, where the two would meet.
 */
static void place_columns(PfColumnPlan *plan, const PfTable *table, double spare)
{
    double share = spare / plan->columns->len;
    double x = plan->padding;
    gboolean after_figures = FALSE;

    for (guint i = 0; i < plan->columns->len; i++) {
        PfColumnWidth *column = &g_array_index(plan->columns, PfColumnWidth, i);
        gboolean figures =
            g_array_index(table->columns, PfColumn, column->index).type == PF_COLUMN_NUMBER;
        double gap = after_figures && !figures ? fmin(share, WIDEST_GAP) : 0;

        column->x = x + gap;
        column->width += share - gap;
        x = column->x + column->width + 2 * plan->padding;
        after_figures = figures;
    }
}

PfColumnPlan pf_plan_columns(PfFlow *flow, const PfTable *table, guint from)
{
    g_autoptr(GArray) needs = g_array_new(FALSE, FALSE, sizeof(Needs));
    PfColumnPlan plan = {LARGEST_FONT, WIDEST_PADDING,
                         pf_arena_array(flow->arena, sizeof(PfColumnWidth))};
    double spare = take_columns(flow, &plan, table, from, needs);

    while (plan.end < table->columns->len && plan.font_size > SMALLEST_FONT) {
        plan.font_size--;
        plan.padding--;
        spare = take_columns(flow, &plan, table, from, needs);
    }
    spare = grow(plan.columns, needs, NEED_CELLS, spare);
    spare = grow(plan.columns, needs, NEED_HEADER, spare);
    place_columns(&plan, table, spare);
    return plan;
}
