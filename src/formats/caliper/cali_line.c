#include "formats/caliper/cali_line.h"

#include "base/error.h"
#include "base/values.h"
#include "base/words.h"

#include <math.h>
#include <string.h>

#define DECIMAL 10

static gboolean is_escaped(const char *start, const char *position)
{
    const char *escapes = position;

    while (escapes > start && escapes[-1] == '\\')
        escapes--;
    return (position - escapes) % 2 == 1;
}

/* Returns: the comma that ends the field at @start, or else @end. */
static char *find_field_end(char *start, char *end)
{
    char *comma = memchr(start, ',', end - start);

    while (comma != NULL && is_escaped(start, comma))
        comma = memchr(comma + 1, ',', end - comma - 1);
    return comma != NULL ? comma : end;
}

static inline gboolean take_key(char *field, size_t length, const char *key, char **values)
{
    if (length < strlen(key) || memcmp(field, key, strlen(key)) != 0)
        return FALSE;
    *values = field + strlen(key);
    return TRUE;
}

static gboolean assign_field(char *field, size_t length, PfCaliLine *fields)
{
    return take_key(field, length, "__rec=", &fields->kind) ||
           take_key(field, length, "attr=", &fields->attr) ||
           take_key(field, length, "data=", &fields->data) ||
           take_key(field, length, "ref=", &fields->ref) ||
           take_key(field, length, "id=", &fields->id) ||
           take_key(field, length, "parent=", &fields->parent);
}

gboolean pf_cali_split(PfLine *line, PfCaliLine *fields, GError **error)
{
    char *end = line->text + line->length;

    *fields = (PfCaliLine){0};
    if (strlen(line->text) != line->length)
        return pf_fail(error, "expected text, found a NUL byte");
    if (is_escaped(line->text, end))
        return pf_fail(error, "the line ends in a lone backslash");

    for (char *field = line->text; field < end;) {
        char *field_end = find_field_end(field, end);

        *field_end = '\0';
        assign_field(field, field_end - field, fields);
        field = field_end + 1;
    }
    return TRUE;
}

/* Unescapes up to the first bare @separator. Returns: (nullable): what follows that. */
static char *unescape_until(char *text, char separator)
{
    char *from = separator == '\0' ? strchrnul(text, '\\') : text;

    while (*from != '\0' && *from != separator && *from != '\\')
        from++;

    char *to = from;
    for (; *from != '\0' && *from != separator; from++) {
        if (*from == '\\' && *++from == 'n')
            *from = '\n';
        *to++ = *from;
    }

    char *rest = *from != '\0' ? from + 1 : NULL;
    *to = '\0';
    return rest;
}

char *pf_cali_take_text(char **values)
{
    char *text = *values;

    *values = unescape_until(text, '=');
    return text;
}

gboolean pf_cali_take_short_number(char **values, double *number)
{
    size_t length = pf_parse_short_number(*values, number);
    char *end = *values + length;

    if (length == 0 || (*end != '=' && *end != '\0'))
        return FALSE;
    *values = *end == '=' ? end + 1 : NULL;
    return TRUE;
}

char *pf_cali_whole_text(char *values)
{
    unescape_until(values, '\0');
    return values;
}

gboolean pf_cali_take_id(char **values, gsize *id, GError **error)
{
    char *digit = *values;
    gboolean fits = TRUE;

    for (*id = 0; *digit >= '0' && *digit <= '9'; digit++)
        fits &= g_size_checked_mul(id, *id, DECIMAL) && g_size_checked_add(id, *id, *digit - '0');
    if (!fits || digit == *values || (*digit != '=' && *digit != '\0')) {
        g_autofree char *excerpt = pf_excerpt(pf_cali_take_text(values), -1);
        return pf_fail(error, "expected the number of a node, found %s", excerpt);
    }
    *values = *digit == '=' ? digit + 1 : NULL;
    return TRUE;
}

gboolean pf_cali_number(const char *text, double *number, GError **error)
{
    static const char *const no_numbers[] = {"nan", "-nan", "inf", "-inf", NULL};

    if (pf_parse_number(text, number))
        return TRUE;
    *number = NAN;
    if (g_strv_contains(no_numbers, text))
        return TRUE;

    g_autofree char *excerpt = pf_excerpt(text, -1);
    return pf_fail(error, "expected a number, found %s", excerpt);
}
