#include "base/values.h"

#include "base/error.h"
#include "base/words.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

gboolean pf_parse_wrapped(const char *text, gint64 *value)
{
    guint64 bits = 0;

    if (text[0] == '-')
        return g_ascii_string_to_signed(text, 10, G_MININT64, 0, value, NULL);
    if (!g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT64, &bits, NULL))
        return FALSE;
    *value = (gint64)bits;
    return TRUE;
}

gboolean pf_parse_count(const char *text, gint64 *count)
{
    return g_ascii_string_to_signed(text, 10, 0, G_MAXINT64, count, NULL);
}

/* Appends the digits at @text to *@number. Returns: what follows them. */
static const char *add_digits(const char *text, guint64 *number)
{
    guint64 sum = *number;

    for (; *text >= '0' && *text <= '9'; text++)
        sum = sum * 10 + (guint64)(*text - '0');
    *number = sum;
    return text;
}

/* Most numbers have so few digits that they and their power of ten are exact as doubles. One
 * division or product then rounds as strtod would (Clinger, 1990), at a fifth of its cost. */
size_t pf_parse_short_number(const char *text, double *value)
{
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    const char *start = text + (text[0] == '-');
    guint64 digits = 0;
    const char *point = add_digits(start, &digits);
    const char *end = *point == '.' ? add_digits(point + 1, &digits) : point;
    long exponent = end > point ? point + 1 - end : 0;

    if (point == start || end - start > DBL_DIG)
        return 0;
    if (end[0] == 'e' && (end[1] == '-' || end[1] == '+') && g_ascii_isdigit(end[2]) &&
        g_ascii_isdigit(end[3])) {
        long stated = (end[2] - '0') * 10 + (end[3] - '0');

        exponent += end[1] == '-' ? -stated : stated;
        end += strlen("e-00");
    }
    if (labs(exponent) >= (long)G_N_ELEMENTS(powers))
        return 0;

    double size =
        exponent < 0 ? (double)digits / powers[-exponent] : (double)digits * powers[exponent];
    *value = start > text ? -size : size;
    return end - text;
}

gboolean pf_parse_number(const char *text, double *value)
{
    size_t length = pf_parse_short_number(text, value);
    char *end = NULL;

    if (length > 0 && text[length] == '\0')
        return TRUE;
    *value = g_ascii_strtod(text, &end);
    return end != text && *end == '\0' && isfinite(*value) && strpbrk(text, "xX") == NULL;
}

/* Returns: whether @text is a real date in @format, with at most a time after it. */
static gboolean read_date(const char *text, const char *format, PfIsoDate *date)
{
    struct tm fields = {0};
    const char *rest = strptime(text, format, &fields);
    int year = fields.tm_year + 1900;

    if (rest == NULL || year < 1900 || !g_date_valid_dmy(fields.tm_mday, fields.tm_mon + 1, year))
        return FALSE;
    if (*rest != '\0' && !((*rest == ' ' || *rest == 'T') && strchr(rest, ':') != NULL))
        return FALSE;
    return strftime(date->text, sizeof date->text, "%Y-%m-%d", &fields) > 0;
}

gboolean pf_parse_date(const char *text, PfIsoDate *date, GError **error)
{
    static const char *const formats[] = {
        "%Y-%m-%d",  "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%d %b %Y", "%d-%b-%Y", "%d-%b-%y",
        "%b %d, %Y", "%b %d %Y", "%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%m-%d-%Y",
    };
    g_autofree char *excerpt = NULL;
    gboolean is_read = strlen(text) == strlen("YYYYMMDD") && read_date(text, "%Y%m%d", date);

    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        PfIsoDate reading;

        if (!read_date(text, formats[i], &reading))
            continue;
        if (is_read && strcmp(reading.text, date->text) != 0) {
            excerpt = pf_excerpt(text, -1);
            return pf_fail(error, "the date %s is ambiguous: write %s or %s", excerpt, date->text,
                           reading.text);
        }
        *date = reading;
        is_read = TRUE;
    }
    if (is_read)
        return TRUE;
    excerpt = pf_excerpt(text, -1);
    return pf_fail(error, "expected a date as YYYY-MM-DD, found %s", excerpt);
}

GDateTime *pf_date_time(const char *iso_date)
{
    g_autofree char *midnight = g_strconcat(iso_date, "T00:00:00Z", NULL);

    return g_date_time_new_from_iso8601(midnight, NULL);
}
