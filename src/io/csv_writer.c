#include "io/csv_writer.h"

#include <csv.h>
#include <math.h>
#include <string.h>

#define LARGEST_EXACT_INTEGER 0x1p53
#define LEAST_OF_15_DIGITS 1e14
/* This takes 10^22 to scale, the last power of ten that is exact. */
#define LEAST_SCALABLE 1e-8
#define LOWEST_PLAIN_EXPONENT (-4)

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

/* The number digits / 10^decimals. */
typedef struct {
    guint64 digits;
    int decimals;
} Decimal;

/* Returns: the whole number that is nearest to the exact product, or the even one of two. */
static double round_product(double a, double b)
{
    double product = a * b;
    double nearest = rint(product);

    /* Rounding the product can bring it to a half, but never past one. */
    double lost = fabs(product - nearest) == 0.5 ? fma(a, b, -product) : 0;
    return lost == 0 ? nearest : product + copysign(0.5, lost);
}

/* Rounds as "%.15g" does, whose exact arithmetic would take half the time of a large table.
 * Returns: FALSE if @magnitude is very large or small. */
static gboolean round_to_decimal(double magnitude, Decimal *decimal)
{
    if (magnitude == trunc(magnitude) && magnitude <= LARGEST_EXACT_INTEGER) {
        *decimal = (Decimal){(guint64)magnitude, 0};
        return TRUE;
    }
    if (!isfinite(magnitude) || magnitude < LEAST_SCALABLE || magnitude >= LEAST_OF_15_DIGITS)
        return FALSE;

    double power = 1;
    for (decimal->decimals = 0; magnitude * power < LEAST_OF_15_DIGITS; decimal->decimals++)
        power *= 10;

    decimal->digits = (guint64)round_product(magnitude, power);
    for (; decimal->decimals > 0 && decimal->digits % 10 == 0; decimal->decimals--)
        decimal->digits /= 10;
    return TRUE;
}

static void append_decimal(GString *csv, Decimal decimal, gboolean is_negative)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    char *end = text + sizeof text;
    char *start = end;

    for (int place = 0; decimal.digits > 0 || place <= decimal.decimals; place++) {
        if (place > 0 && place == decimal.decimals)
            *--start = '.';
        *--start = (char)('0' + decimal.digits % 10);
        decimal.digits /= 10;
    }
    if (is_negative)
        *--start = '-';
    g_string_append_len(csv, start, end - start);
}

static void append_rounded(GString *csv, Decimal decimal, double value)
{
    int exponent = -decimal.decimals;

    for (guint64 rest = decimal.digits; rest >= 10; rest /= 10)
        exponent++;
    if (exponent >= LOWEST_PLAIN_EXPONENT) {
        append_decimal(csv, decimal, value < 0);
        return;
    }
    append_decimal(csv, (Decimal){decimal.digits, decimal.decimals + exponent}, value < 0);
    g_string_append(csv, "e-0");
    g_string_append_c(csv, (char)('0' - exponent));
}

void pf_csv_append_number(GString *csv, double value, char separator)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    Decimal decimal;

    if (round_to_decimal(fabs(value), &decimal))
        append_rounded(csv, decimal, value);
    else
        g_string_append(csv, g_ascii_formatd(text, sizeof text, "%.15g", value));
    g_string_append_c(csv, separator);
}

const char *pf_csv_unguard(const char *cell)
{
    return cell[0] == '\'' && starts_like_formula(cell + 1) ? cell + 1 : cell;
}
