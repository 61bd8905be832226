#include "base/word_breaks.h"

#include <string.h>

gboolean pf_is_word_break(const char *text, const char *at)
{
    if (at == text || *at == '\0')
        return TRUE;

    gunichar before = g_utf8_get_char(g_utf8_prev_char(at));
    gunichar after = g_utf8_get_char(at);
    if (g_unichar_ismark(after))
        return FALSE;
    return !g_unichar_isalnum(before) || !g_unichar_isalnum(after) ||
           (g_unichar_islower(before) && g_unichar_isupper(after));
}

/* Returns: the end of the whole words among the first @most characters of @text. */
static const char *end_of_head(const char *text, long most)
{
    const char *at = g_utf8_offset_to_pointer(text, most);

    while (!pf_is_word_break(text, at))
        at = g_utf8_prev_char(at);
    return at;
}

/* Returns: the start of the whole words among the last @most characters of @text. */
static const char *start_of_tail(const char *text, long most)
{
    const char *at = g_utf8_offset_to_pointer(strchr(text, '\0'), -most);

    while (!pf_is_word_break(text, at))
        at = g_utf8_next_char(at);
    return at;
}

char *pf_join_ends(const char *text, long head, long tail)
{
    /* Each end may use what the other leaves. */
    long most = head + tail;
    const char *head_end = end_of_head(text, head);
    const char *tail_start = start_of_tail(text, most - g_utf8_pointer_to_offset(text, head_end));
    long kept_tail = g_utf8_strlen(tail_start, -1);

    head_end = end_of_head(text, most - kept_tail);
    if (2 * (g_utf8_pointer_to_offset(text, head_end) + kept_tail) < most) {
        head_end = g_utf8_offset_to_pointer(text, head);
        tail_start = g_utf8_offset_to_pointer(strchr(text, '\0'), -tail);
    }
    return g_strdup_printf("%.*s…%s", (int)(head_end - text), text, tail_start);
}
