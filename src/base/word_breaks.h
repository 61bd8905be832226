/* Where a name may be cut or wrapped without splitting one of its words. */
#pragma once

#include <glib.h>

/* Returns: whether @at, within the valid UTF-8 @text, is not in the middle of a word. Words are
 * runs of letters and digits; in camelCase each capital starts one. */
gboolean pf_is_word_break(const char *text, const char *at);

/* Returns: (transfer full): about the first @head and the last @tail characters of the longer,
 * valid UTF-8 @text, and no more in all, around an ellipsis. Only whole words are kept, unless that
 * would leave less than half. */
char *pf_join_ends(const char *text, long head, long tail);
