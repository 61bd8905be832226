#include "job/key.h"

#include "base/error.h"
#include "base/pattern.h"
#include "base/values.h"
#include "base/words.h"

#include <math.h>
#include <string.h>

char *pf_key_spelling(const char *word)
{
    return g_strdelimit(g_strstrip(g_ascii_strdown(word, -1)), "_ \t", '-');
}

static char *fail_expecting(const char *expected, const char *value, GError **error)
{
    g_autofree char *excerpt = pf_excerpt(value, -1);

    pf_fail(error, "expected %s, found %s", expected, excerpt);
    return NULL;
}

static char *spell_number(double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];

    return g_strdup(g_ascii_formatd(text, sizeof text, "%.15g", number));
}

static char *clean_boolean(const char *value, GError **error)
{
    static const char *const yes[] = {"yes", "true", "on", "1", "y", NULL};
    static const char *const no[] = {"no", "false", "off", "0", "n", NULL};
    g_autofree char *word = pf_key_spelling(value);

    if (g_strv_contains(yes, word))
        return g_strdup("yes");
    return g_strv_contains(no, word) ? g_strdup("no") : fail_expecting("yes or no", value, error);
}

static char *clean_choice(const PfKey *key, const char *value, GError **error)
{
    g_autofree char *word = pf_key_spelling(value);

    if (g_strv_contains(key->choices, word))
        return g_steal_pointer(&word);

    g_autofree char *excerpt = pf_excerpt(value, -1);
    g_autofree char *mend = pf_suggest(word, key->choices);
    pf_fail(error, "%s is not known; %s", excerpt, mend);
    return NULL;
}

static char *describe_number(const PfKey *key)
{
    GString *expected = g_string_new(key->type == PF_KEY_COUNT ? "a whole number" : "a number");

    if (key->max != 0)
        g_string_append_printf(expected, " from %.15g to %.15g", key->min, key->max);
    else if (isfinite(key->min))
        g_string_append_printf(expected, " of at least %.15g", key->min);
    for (const char *const *word = key->choices; word != NULL && *word != NULL; word++)
        g_string_append_printf(expected, " or \"%s\"", *word);
    return g_string_free(expected, FALSE);
}

static char *clean_number(const PfKey *key, const char *value, GError **error)
{
    g_autofree char *word = g_ascii_strdown(value, -1);
    if (key->choices != NULL && g_strv_contains(key->choices, word))
        return g_steal_pointer(&word);

    gboolean takes_percent_sign = key->type == PF_KEY_PERCENT || key->type == PF_KEY_NUMBERS;
    if (takes_percent_sign && g_str_has_suffix(word, "%"))
        word[strlen(word) - 1] = '\0';

    double number = 0;
    gboolean is_valid = pf_parse_number(g_strchomp(word), &number) && number >= key->min &&
                        (key->max == 0 || number <= key->max);
    if (key->type == PF_KEY_COUNT)
        is_valid = is_valid && number == floor(number) && number <= G_MAXINT;
    if (is_valid)
        return spell_number(number);

    g_autofree char *range = describe_number(key);
    g_autofree char *expected = g_strconcat(
        range, strchr(value, ',') == NULL ? "" : " (with a decimal point and no comma)", NULL);
    return fail_expecting(expected, value, error);
}

/* A comma between digits could be a decimal one, so numbers need a space after theirs. */
static char *clean_list(const PfKey *key, const char *value, GError **error)
{
    g_auto(GStrv) items = g_strsplit_set(value, key->type == PF_KEY_CHOICES ? " \t," : " \t", -1);
    g_autoptr(GString) list = g_string_new(NULL);

    for (char **item = items; *item != NULL; item++) {
        if (g_str_has_suffix(*item, ","))
            (*item)[strlen(*item) - 1] = '\0';
        if (**item == '\0')
            continue;

        g_autofree char *clean = key->type == PF_KEY_CHOICES ? clean_choice(key, *item, error)
                                                             : clean_number(key, *item, error);
        if (clean == NULL)
            return NULL;
        g_string_append_printf(list, "%s%s", list->len > 0 ? " " : "", clean);
    }
    if (list->len == 0)
        return fail_expecting("at least one item", value, error);
    return g_string_free(g_steal_pointer(&list), FALSE);
}

static char *clean_quantity(const PfKey *key, const char *value, GError **error)
{
    char *unit = NULL;

    g_ascii_strtod(value, &unit);
    if (unit == value || strpbrk(unit, G_CSET_DIGITS ",.") != NULL)
        return clean_number(key, value, error);

    g_autofree char *digits = g_strndup(value, unit - value);
    g_autofree char *number = clean_number(key, digits, error);
    return number == NULL ? NULL : g_strconcat(number, unit + strspn(unit, " \t"), NULL);
}

static char *clean_duration(const char *value, GError **error)
{
    static const struct {
        const char *spellings[6];
        double seconds;
    } units[] = {
        {{"s", "sec", "second", "seconds"}, 1},
        {{"m", "min", "minute", "minutes"}, 60},
        {{"h", "hr", "hrs", "hour", "hours"}, 3600},
        {{"d", "day", "days"}, 86400},
        {{"w", "week", "weeks"}, 604800},
    };
    char *rest = NULL;
    double amount = g_ascii_strtod(value, &rest);
    g_autofree char *unit = pf_key_spelling(rest);

    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        if (amount > 0 && isfinite(amount) && g_strv_contains(units[i].spellings, unit))
            return spell_number(amount * units[i].seconds);
    }
    return fail_expecting("a length of time such as 26h or 8d", value, error);
}

char *pf_key_clean_value(const PfKey *key, const char *value, GError **error)
{
    g_autoptr(GRegex) regex = NULL;
    PfIsoDate date;

    switch (key->type) {
    case PF_KEY_TEXT:
    case PF_KEY_FREE_TEXT:
        return g_strdup(value);
    case PF_KEY_REGEX:
        regex = pf_regex_new(value, error);
        return regex == NULL ? NULL : g_strdup(value);
    case PF_KEY_BOOLEAN:
        return clean_boolean(value, error);
    case PF_KEY_CHOICE:
        return clean_choice(key, value, error);
    case PF_KEY_COUNT:
    case PF_KEY_NUMBER:
    case PF_KEY_PERCENT:
        return clean_number(key, value, error);
    case PF_KEY_QUANTITY:
        return clean_quantity(key, value, error);
    case PF_KEY_CHOICES:
    case PF_KEY_NUMBERS:
        return clean_list(key, value, error);
    case PF_KEY_DURATION:
        return clean_duration(value, error);
    case PF_KEY_DATE:
        return pf_parse_date(value, &date, error) ? g_strdup(date.text) : NULL;
    }
    g_assert_not_reached();
}
