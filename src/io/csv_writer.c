#include "io/csv_writer.h"

#include <csv.h>
#include <math.h>
#include <string.h>

#define LARGEST_EXACT_INTEGER 0x1p53

static gboolean starts_like_formula(const char *text)
{
    return text[0] != '\0' && strchr("=+-@\t\r", text[0]) != NULL;
}

/* Some spreadsheets start a new cell at a semicolon or a tab, and readers trim unquoted cells. */
static gboolean needs_quotes(const char *cell, size_t length)
{
    return strcspn(cell, ",;\t\"\r\n") < length ||
           (length > 0 && (cell[0] == ' ' || cell[length - 1] == ' '));
}

void pf_csv_append_text(GString *csv, const char *text, char separator)
{
    g_autofree char *guarded = starts_like_formula(text) ? g_strconcat("'", text, NULL) : NULL;
    const char *cell = guarded != NULL ? guarded : text;
    size_t length = strlen(cell);

    if (!needs_quotes(cell, length)) {
        g_string_append_len(csv, cell, (gssize)length);
    } else {
        size_t start = csv->len;
        size_t room = 2 * length + 2;

        g_string_set_size(csv, start + room);
        g_string_truncate(csv, start + csv_write(csv->str + start, room, cell, length));
    }
    g_string_append_c(csv, separator);
}

void pf_csv_append_number(GString *csv, double value, char separator)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];

    if (value == trunc(value) && fabs(value) <= LARGEST_EXACT_INTEGER)
        g_snprintf(digits, sizeof digits, "%" G_GINT64_FORMAT, (gint64)value);
    else
        g_ascii_formatd(digits, sizeof digits, "%.15g", value);
    g_string_append(csv, digits);
    g_string_append_c(csv, separator);
}

const char *pf_csv_unguard(const char *cell)
{
    return cell[0] == '\'' && starts_like_formula(cell + 1) ? cell + 1 : cell;
}
