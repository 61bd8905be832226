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

/* Returns: the first break among @most steps of one character from @cut, or else @cut. */
static const char *nearest_break(const char *text, const char *cut, long direction, long most)
{
    const char *at = cut;

    for (long steps = 0; !pf_is_word_break(text, at); steps++) {
        if (steps == most)
            return cut;
        at = g_utf8_offset_to_pointer(at, direction);
    }
    return at;
}

char *pf_join_ends(const char *text, long head, long tail)
{
    long most_lost = (head + tail) / 2;
    const char *head_cut = g_utf8_offset_to_pointer(text, head);
    const char *head_end = nearest_break(text, head_cut, -1, most_lost);

    const char *tail_cut = g_utf8_offset_to_pointer(strchr(text, '\0'), -tail);
    const char *tail_start = nearest_break(text, tail_cut, 1, most_lost);
    return g_strdup_printf("%.*s…%s", (int)(head_end - text), text, tail_start);
}
