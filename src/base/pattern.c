#include "base/pattern.h"

#include "base/error.h"

#include <string.h>

#define FLAGS (G_REGEX_RAW | G_REGEX_DOTALL | G_REGEX_DOLLAR_ENDONLY)

/* In POSIX's brackets a backslash is itself; only Perl's classes, such as \d, are kept.
 * Returns: what follows the brackets that open at @at. */
static const char *append_brackets(GString *perl, const char *at)
{
    const char *first = at + (at[1] == '^' ? 2 : 1);

    g_string_append_len(perl, at, first - at);
    for (at = first; *at != '\0' && (*at != ']' || at == first); at++) {
        const char *class_end = g_str_has_prefix(at, "[:") ? strstr(at, ":]") : NULL;

        if (class_end != NULL) {
            g_string_append_len(perl, at, class_end + 1 - at);
            at = class_end + 1;
        } else if (*at == '\\' && (at[1] == '\0' || strchr("dDsSwW", at[1]) == NULL)) {
            g_string_append_c(perl, '\\');
        }
        g_string_append_c(perl, *at);
    }
    return at;
}

static char *translate_posix(const char *pattern)
{
    GString *perl = g_string_new(NULL);

    for (const char *at = pattern; *at != '\0';) {
        size_t length = *at == '\\' && at[1] != '\0' ? 2 : 1;

        if (*at == '[') {
            at = append_brackets(perl, at);
            continue;
        }
        if (g_str_has_prefix(at, "\\<"))
            g_string_append(perl, "\\b(?=\\w)");
        else if (g_str_has_prefix(at, "\\>"))
            g_string_append(perl, "\\b(?<=\\w)");
        else if (g_str_has_prefix(at, "{,"))
            g_string_append(perl, "{0");
        else
            g_string_append_len(perl, at, (gssize)length);
        at += length;
    }
    return g_string_free(perl, FALSE);
}

GRegex *pf_regex_new(const char *pattern, GError **error)
{
    g_autofree char *perl = translate_posix(pattern);
    g_autoptr(GError) mistake = NULL;
    GRegex *self = g_regex_new(perl, FLAGS, 0, &mistake);

    /* GLib's message quotes the whole pattern before it gives the reason. */
    if (self == NULL) {
        const char *reason = g_strrstr(mistake->message, ": ");

        pf_fail(error, "not a regular expression: %s",
                reason != NULL ? reason + strlen(": ") : "it is malformed");
    }
    return self;
}

const GRegex *pf_regex_once(GRegex **kept, const char *pattern, GRegexCompileFlags flags)
{
    if (g_once_init_enter(kept))
        g_once_init_leave(kept, g_regex_new(pattern, flags, 0, NULL));
    return *kept;
}

gboolean pf_regex_matches(const GRegex *self, const char *text)
{
    g_autoptr(GError) gave_up = NULL;

    if (self == NULL || g_regex_match_full(self, text, -1, 0, 0, NULL, &gave_up))
        return TRUE;

    /* The other algorithm never backtracks. */
    return gave_up != NULL && g_regex_match_all(self, text, 0, NULL);
}

/* Of two alternatives Perl takes the first and POSIX the longer, so (gpu|gpu2) is made to end where
 * the longest match does. */
static GMatchInfo *match_longest(const GRegex *self, const char *text)
{
    g_autoptr(GMatchInfo) all = NULL;
    GMatchInfo *match = NULL;
    int start = 0;
    int end = 0;

    if (strchr(g_regex_get_pattern(self), '|') == NULL || !g_regex_match_all(self, text, 0, &all) ||
        !g_match_info_fetch_pos(all, 0, &start, &end)) {
        g_regex_match(self, text, 0, &match);
        return match;
    }

    g_autofree char *pattern =
        g_strdup_printf("(?:%s)(?=.{%zu}$)", g_regex_get_pattern(self), strlen(text + end));
    g_autoptr(GRegex) to_end = g_regex_new(pattern, FLAGS, 0, NULL);
    g_regex_match_full(to_end != NULL ? to_end : self, text, -1, start, 0, &match, NULL);
    return match;
}

char *pf_regex_first_group(const GRegex *self, const char *text)
{
    g_autoptr(GMatchInfo) match = match_longest(self, text);
    g_autofree char *group = g_match_info_matches(match) ? g_match_info_fetch(match, 1) : NULL;

    return group != NULL && group[0] != '\0' ? g_steal_pointer(&group) : NULL;
}
