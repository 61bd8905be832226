/* Users' regular expressions: Perl's, as on the page, in which POSIX extended ones keep their
 * meaning. They match bytes, so a name need not be UTF-8. */
#pragma once

#include <glib.h>

/* Returns: (transfer full) (nullable): the compiled @pattern, or NULL with @error set. */
GRegex *pf_regex_new(const char *pattern, GError **error);

/* For a @pattern of our own that is used often: it is compiled once, into the static *@kept.
 * Returns: (transfer none): the compiled pattern, which any thread may use. */
const GRegex *pf_regex_once(GRegex **kept, const char *pattern, GRegexCompileFlags flags);

/* Unanchored. A NULL @self matches everything. */
gboolean pf_regex_matches(const GRegex *self, const char *text);

/* Returns: (transfer full) (nullable): what the first group matches in @text, unless that is empty.
 */
char *pf_regex_first_group(const GRegex *self, const char *text);
