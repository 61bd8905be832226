#include "pipeline/source_names.h"

#include <string.h>

#define MOST_WORDS 4U
#define NAME_LETTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._-"

static void count_in(GHashTable *counts, const char *text)
{
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, text));

    g_hash_table_insert(counts, (gpointer)text, GUINT_TO_POINTER(count + 1));
}

static guint count_of(GHashTable *counts, const char *text)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(counts, text));
}

/* Returns: (transfer full): for each word, how many places have it. */
static GHashTable *count_words(const GPtrArray *places)
{
    GHashTable *counts = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < places->len; i++) {
        const char *const *words = places->pdata[i];

        for (size_t j = 0; words[j] != NULL; j++) {
            if (!g_strv_contains(words + j + 1, words[j]))
                count_in(counts, words[j]);
        }
    }
    return counts;
}

static gboolean has_letter(const char *word)
{
    return strpbrk(word, G_CSET_a_2_z G_CSET_A_2_Z) != NULL;
}

/* Returns: the last @count words that not all places have, and more until one is more than a
 * number. */
static const char *name_place(PfArena *arena, GStrv words, GHashTable *counts, guint place_count,
                              guint count)
{
    GString *name = g_string_new(NULL);
    guint taken = 0;

    for (guint i = g_strv_length(words); i > 0; i--) {
        gboolean is_telling = count_of(counts, words[i - 1]) < place_count;

        if (is_telling && (taken < count || !has_letter(name->str))) {
            g_string_prepend(g_string_prepend(name, name->len > 0 ? "-" : ""), words[i - 1]);
            taken++;
        }
    }
    for (guint i = g_strv_length(words); i > 0 && !has_letter(name->str); i--) {
        if (has_letter(words[i - 1]))
            g_string_prepend(g_string_prepend(name, name->len > 0 ? "-" : ""), words[i - 1]);
    }
    return pf_arena_own(arena, g_strcanon(g_string_free(name, FALSE), NAME_LETTERS, '-'), g_free);
}

static void make_unique(PfArena *arena, GPtrArray *names, const GPtrArray *formats)
{
    g_autoptr(GHashTable) uses = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];

        if (name[0] == '\0')
            name = formats->pdata[i];
        else if (count_of(uses, name) > 0)
            name = pf_arena_printf(arena, "%s-%s", name, (const char *)formats->pdata[i]);
        for (const char *stem = name; count_of(uses, name) > 0;) {
            count_in(uses, stem);
            name = pf_arena_printf(arena, "%s-%u", stem, count_of(uses, stem));
        }
        count_in(uses, name);
        names->pdata[i] = (gpointer)name;
    }
}

GPtrArray *pf_name_places(PfArena *arena, const GPtrArray *places, const GPtrArray *formats)
{
    g_autoptr(GHashTable) counts = count_words(places);
    g_autoptr(GHashTable) uses = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *names = pf_arena_list(arena);

    g_ptr_array_set_size(names, (int)places->len);
    for (guint count = 1; count <= MOST_WORDS; count++) {
        for (guint i = 0; i < places->len; i++) {
            if (count == 1 || count_of(uses, names->pdata[i]) > 1)
                names->pdata[i] =
                    (gpointer)name_place(arena, places->pdata[i], counts, places->len, count);
        }
        g_hash_table_remove_all(uses);
        for (guint i = 0; i < places->len; i++)
            count_in(uses, names->pdata[i]);
    }
    make_unique(arena, names, formats);
    return names;
}
