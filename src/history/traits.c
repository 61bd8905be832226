#include "history/traits.h"

#include "base/error.h"
#include "base/values.h"
#include "base/words.h"

#include <string.h>

#define ORIGIN "origin="

enum {
    OPTIONAL,
    PERSISTS,
    RENAMABLE,
    LOWER_IS_WORSE,
    ON_REQUEST
};
static const char *const words[] = {"optional",       "persists",   "renamable",
                                    "lower-is-worse", "on-request", NULL};

char *pf_traits_text(const PfStoredSeries *stored)
{
    const PfWatched *series = &stored->description;
    gboolean persists = series->must_persist && stored->retired_in == 0;
    const gboolean holds[] = {!persists, persists, series->may_be_renamed, series->lower_is_worse,
                              series->rule == PF_WATCH_ON_REQUEST};
    GString *text = g_string_new(NULL);

    for (size_t i = 0; stored->is_described && words[i] != NULL; i++) {
        if (holds[i])
            g_string_append_printf(text, "%s%s", text->len > 0 ? " " : "", words[i]);
    }
    if (stored->is_described && series->origin != 0)
        g_string_append_printf(text, " " ORIGIN "%.15g", series->origin);
    return g_string_free(text, FALSE);
}

gboolean pf_traits_parse(const char *text, PfWatched *series, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(text, -1);
    g_auto(GStrv) given = g_strsplit(lower, " ", -1);
    const char *const *list = (const char *const *)given;

    for (const char *const *word = list; *word != NULL; word++) {
        if (**word == '\0' || g_strv_contains(words, *word) ||
            (g_str_has_prefix(*word, ORIGIN) &&
             pf_parse_number(*word + strlen(ORIGIN), &series->origin)))
            continue;

        g_autofree char *found = pf_excerpt(*word, -1);
        g_autofree char *mend = pf_suggest(*word, words);
        return pf_fail(error, "traits: %s is unknown; %s", found, mend);
    }
    series->must_persist = g_strv_contains(list, words[PERSISTS]);
    series->may_be_renamed = g_strv_contains(list, words[RENAMABLE]);
    series->lower_is_worse = g_strv_contains(list, words[LOWER_IS_WORSE]);
    series->rule =
        g_strv_contains(list, words[ON_REQUEST]) ? PF_WATCH_ON_REQUEST : PF_WATCH_BY_DEFAULT;
    return TRUE;
}
