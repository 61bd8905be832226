#include "job/value.h"

#include "base/error.h"
#include "base/values.h"

#include <string.h>

static gboolean is_text(PfKeyType type)
{
    return type == PF_KEY_TEXT || type == PF_KEY_FREE_TEXT || type == PF_KEY_REGEX;
}

/* No number, date or choice holds ";" or "#", so there either starts a comment anywhere. */
static size_t length_before_comment(const char *raw, PfKeyType type)
{
    if (type == PF_KEY_FREE_TEXT)
        return strlen(raw);
    if (!is_text(type))
        return strcspn(raw, ";#");

    size_t length = 0;
    while (raw[length] != '\0' &&
           !(raw[length] == ';' && (length == 0 || g_ascii_isspace(raw[length - 1]))))
        length++;
    return length;
}

/* Returns: (nullable): the quote that closes @raw's opening one and has only a comment after it. */
static const char *find_closing_quote(const char *raw)
{
    const char *closing = strchr(raw + 1, raw[0]);
    if (closing == NULL)
        return NULL;

    char after = closing[1 + strspn(closing + 1, " \t")];
    return after == '\0' || after == ';' || after == '#' ? closing : NULL;
}

/* Returns: whether @text has a "#" that stands alone, as one that starts a comment does. */
static gboolean has_lone_hash(const char *text)
{
    return strchr(text, '#') != NULL &&
           g_regex_match_simple("(^|[ \\t])#([ \\t]|$)", text, G_REGEX_RAW, 0);
}

static char *unwrap(const char *raw, PfKeyType type, GError **error)
{
    if (raw[0] == '"' || raw[0] == '\'') {
        const char *closing = find_closing_quote(raw);

        if (closing != NULL)
            return g_strndup(raw + 1, closing - raw - 1);
        if (type != PF_KEY_FREE_TEXT) {
            pf_fail(error, "a value that starts with a quote must end with the same quote");
            return NULL;
        }
    }

    g_autofree char *text = g_strchomp(g_strndup(raw, length_before_comment(raw, type)));
    if (type != PF_KEY_FREE_TEXT && has_lone_hash(text)) {
        pf_fail(error, "\"#\" may start a comment or belong to the value; start a comment with "
                       "\";\", or put the value in quotes");
        return NULL;
    }
    return g_steal_pointer(&text);
}

static char *format_day(const char *iso_date, int offset, const char *format, GError **error)
{
    g_autoptr(GDateTime) today = pf_date_time(iso_date);
    g_autoptr(GDateTime) day = g_date_time_add_days(today, offset);
    char *text = g_date_time_format(day, format == NULL ? "%Y-%m-%d" : format);

    if (text == NULL)
        pf_fail(error, "\"%s\" is not a date format", format);
    return text;
}

/* @reference is what stands between "${" and "}". */
static char *look_up(const char *reference, const char *iso_date, GError **error)
{
    g_auto(GStrv) name_and_format = g_strsplit(reference, ":", 2);
    const char *name = name_and_format[0];

    if (g_strcmp0(name, "date") == 0)
        return format_day(iso_date, 0, name_and_format[1], error);
    if (g_strcmp0(name, "yesterday") == 0)
        return format_day(iso_date, -1, name_and_format[1], error);

    const char *value = g_getenv(reference);
    if (value == NULL)
        pf_fail(error, "the variable %s is not set; write $${ for a literal ${", reference);
    return g_strdup(value);
}

static char *expand(const char *text, const char *iso_date, GError **error)
{
    g_autoptr(GString) expanded = g_string_new(NULL);

    for (const char *at = text; *at != '\0'; at++) {
        if (strncmp(at, "$${", strlen("$${")) == 0) {
            g_string_append(expanded, "${");
            at += 2;
        } else if (strncmp(at, "${", strlen("${")) == 0) {
            const char *closing = strchr(at, '}');
            if (closing == NULL) {
                pf_fail(error, "\"${\" has no closing \"}\"; write $${ for a literal ${");
                return NULL;
            }

            g_autofree char *reference = g_strndup(at + 2, closing - at - 2);
            g_autofree char *value = look_up(reference, iso_date, error);
            if (value == NULL)
                return NULL;
            g_string_append(expanded, value);
            at = closing;
        } else {
            g_string_append_c(expanded, *at);
        }
    }
    return g_string_free(g_steal_pointer(&expanded), FALSE);
}

char *pf_value_read(const char *raw, PfKeyType type, const char *iso_date, GError **error)
{
    g_autofree char *text = unwrap(raw, type, error);

    return text == NULL ? NULL : expand(text, iso_date, error);
}

char *pf_value_write(const char *text)
{
    static const char *const quotes[] = {"", "\"", "'"};
    g_autoptr(GString) escaped = g_string_new(text);

    if (strpbrk(text, "\r\n") != NULL)
        return NULL;
    g_string_replace(escaped, "${", "$${", 0);
    for (size_t i = 0; i < G_N_ELEMENTS(quotes); i++) {
        g_autofree char *raw = g_strstrip(g_strconcat(quotes[i], escaped->str, quotes[i], NULL));
        g_autofree char *unwrapped = unwrap(raw, PF_KEY_TEXT, NULL);

        if (g_strcmp0(unwrapped, escaped->str) == 0)
            return g_steal_pointer(&raw);
    }
    return NULL;
}
