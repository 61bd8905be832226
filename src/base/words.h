/* Users' text on its way into messages and pages. */
#pragma once

#include <glib.h>

/* Returns: (transfer full): @text as one line of valid UTF-8 that XML and terminals can carry.
 * Control characters are spelt out (\n, \x1b) and broken bytes become U+FFFD. */
char *pf_printable(const char *text);

/* Returns: (transfer full): the same, abridged so that a page which repeats it stays small. */
char *pf_printable_label(const char *text);

/* Returns: (transfer full): the start of @text, printable and in quotes, for an error message.
 * A @length of -1 means up to the NUL. */
char *pf_excerpt(const char *text, gssize length);

/* Returns: (transfer full): @text with its middle elided if it has over @characters. */
char *pf_abridge(const char *text, size_t characters);

/* Returns: (transfer full): a run's @label, cut to the usual length if it is a long commit hash. */
char *pf_short_commit(const char *label);

/* Returns: the length of the longest folder, with its slash, that @path and the first @length bytes
 * of @other start with. */
size_t pf_shared_folder_length(const char *path, const char *other, size_t length);

/* Returns: the edits that turn @a into @b, ignoring ASCII case; swapped neighbours are one edit. */
size_t pf_edit_distance(const char *a, const char *b);

/* Returns: (transfer full): the mend for a @word that is none of the NULL-terminated @choices:
 * `did you mean "x"?` if one is near, otherwise the list. */
char *pf_suggest(const char *word, const char *const *choices);

/* Returns: "" for one, "s" for any other @count. */
const char *pf_plural(size_t count);

/* Orders pointers to strings bytewise, for g_ptr_array_sort and qsort. */
int pf_compare_strings(gconstpointer a, gconstpointer b);
