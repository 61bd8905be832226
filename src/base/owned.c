#include "base/owned.h"

#include "base/words.h"

PfNames *pf_arena_names(PfArena *arena)
{
    return pf_arena_own(arena, pf_names_new(), (GDestroyNotify)pf_names_free);
}

GHashTable *pf_arena_string_table(PfArena *arena)
{
    return pf_arena_own(arena, g_hash_table_new(g_str_hash, g_str_equal),
                        (GDestroyNotify)g_hash_table_unref);
}

const char *pf_arena_abridge(PfArena *arena, const char *text, size_t characters)
{
    return pf_arena_own(arena, pf_abridge(text, characters), g_free);
}

const char *pf_arena_capitalise(PfArena *arena, const char *text)
{
    char *copy = pf_arena_own(arena, g_strdup(text), g_free);

    copy[0] = g_ascii_toupper(copy[0]);
    return copy;
}
