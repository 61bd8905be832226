#include "cli/text_table.h"

#include "base/words.h"
#include "output/ctest.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define GAP 2
#define NARROWEST_NAME 10
#define LONGEST_PIPED_NAME 100

static size_t width_of(const char *text)
{
    size_t width = 0;

    for (; *text != '\0'; text = g_utf8_next_char(text)) {
        gunichar letter = g_utf8_get_char(text);

        width += g_unichar_iszerowidth(letter) ? 0 : 1 + g_unichar_iswide(letter);
    }
    return width;
}

/* Returns: 0 if standard output is no terminal. */
static size_t terminal_width(void)
{
    struct winsize size = {0};

    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
}

static gboolean has_colours(void)
{
    const char *refusal = g_getenv("NO_COLOR");

    return isatty(STDOUT_FILENO) && (refusal == NULL || refusal[0] == '\0') &&
           g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static const char *colour_code(PfColour colour)
{
    switch (colour) {
    case PF_COLOUR_BAD:
        return "\033[1;31m";
    case PF_COLOUR_GOOD:
        return "\033[32m";
    case PF_COLOUR_WARNING:
        return "\033[33m";
    default:
        return NULL;
    }
}

static const PfColumn *column_at(const PfTable *table, guint column)
{
    return &g_array_index(table->columns, PfColumn, column);
}

/* Row 0 is the header. */
static PfCell cell_at(const PfTable *table, guint row, guint column)
{
    if (row == 0)
        return (PfCell){.text = column_at(table, column)->title};
    return *(const PfCell *)((const PfTableRow *)table->rows->pdata[row - 1])->cells->pdata[column];
}

static size_t *measure_columns(const PfTable *table)
{
    size_t *widths = g_new0(size_t, table->columns->len);

    for (guint column = 0; column < table->columns->len; column++) {
        for (guint row = 0; row <= table->rows->len; row++) {
            g_autofree char *text = pf_ctest_printable(cell_at(table, row, column).text);

            widths[column] = MAX(widths[column], MIN(width_of(text), LONGEST_PIPED_NAME));
        }
    }
    return widths;
}

/* The widest column of words gives way first; figures never do. */
static void fit_columns(const PfTable *table, size_t *widths, size_t room)
{
    size_t total = GAP * (table->columns->len - 1);

    for (guint column = 0; column < table->columns->len; column++)
        total += widths[column];
    for (; room > 0 && total > room; total--) {
        size_t *widest = NULL;

        for (guint column = 0; column < table->columns->len; column++) {
            if (column_at(table, column)->type != PF_COLUMN_NUMBER &&
                (widest == NULL || widths[column] > *widest))
                widest = &widths[column];
        }
        if (widest == NULL || *widest <= NARROWEST_NAME)
            return;
        --*widest;
    }
}

static char *fit_text(const char *text, size_t width)
{
    g_autofree char *printable = pf_ctest_printable(text);
    char *fitted = g_strdup(printable);

    for (size_t characters = width; width_of(fitted) > width && characters > 1; characters--) {
        g_free(fitted);
        fitted = pf_abridge(printable, characters);
    }
    return fitted;
}

static void print_row(const PfTable *table, guint row, const size_t *widths, gboolean is_coloured)
{
    g_autoptr(GString) line = g_string_new(NULL);

    for (guint column = 0; column < table->columns->len; column++) {
        PfCell cell = cell_at(table, row, column);
        g_autofree char *text = fit_text(cell.text, widths[column]);
        const char *colour = is_coloured ? colour_code(cell.colour) : NULL;
        int padding = (int)(widths[column] - MIN(widths[column], width_of(text)));
        gboolean is_number = column_at(table, column)->type == PF_COLUMN_NUMBER;

        g_string_append_printf(line, "%*s%s%s%s%*s", is_number ? padding : 0, "",
                               colour != NULL ? colour : "", text, colour != NULL ? "\033[0m" : "",
                               GAP + (is_number ? 0 : padding), "");
    }
    puts(g_strchomp(line->str));
}

void pf_print_table(const PfTable *table)
{
    if (table->rows->len == 0)
        return;

    g_autofree size_t *widths = measure_columns(table);
    gboolean is_coloured = has_colours();
    fit_columns(table, widths, terminal_width());
    for (guint row = 0; row <= table->rows->len; row++)
        print_row(table, row, widths, is_coloured);
}
