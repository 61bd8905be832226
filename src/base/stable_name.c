#include "base/stable_name.h"

#include <glib.h>

#define LONGEST_WORDS 40
#define DIGEST_DIGITS 6

char *pf_stable_name(const char *words, const char *identity)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
    GString *name = g_string_new(NULL);

    for (const char *at = words; *at != '\0' && name->len < LONGEST_WORDS; at++) {
        if (!g_ascii_isalnum(*at))
            continue;
        g_string_append_c(name, g_ascii_tolower(*at));
        if (!g_ascii_isalnum(at[1]) || name->len == LONGEST_WORDS)
            g_string_append_c(name, '-');
    }
    g_string_append_len(name, digest, DIGEST_DIGITS);
    return g_string_free(name, FALSE);
}
