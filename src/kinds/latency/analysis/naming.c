#include "kinds/latency/analysis/naming.h"

#define ARROW " → "
#define GAP "…"

/* Paths up to this many operators long are never shortened. */
#define MOST_HOPS_IN_FULL 3

/* How many operators beyond the two ends a name may keep; failing that, it is given in full. */
#define MOST_LANDMARKS 3

static guint count_of(GHashTable *counts, const char *key)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(counts, key));
}

static void count_in(GHashTable *counts, const char *key)
{
    g_hash_table_insert(counts, g_strdup(key), GUINT_TO_POINTER(count_of(counts, key) + 1));
}

static GHashTable *new_counts(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* Keeps the ends of @path and the @landmarks operators that the fewest paths use. */
static char *abbreviate(const PfLatencyPath *path, GHashTable *uses, size_t landmarks)
{
    size_t last = path->hop_count - 1;
    g_autofree gboolean *is_kept = g_new0(gboolean, path->hop_count);
    GString *name = g_string_new(path->names[0]);

    is_kept[0] = is_kept[last] = TRUE;
    for (size_t kept = 0; kept < landmarks; kept++) {
        size_t rarest = 0;

        for (size_t i = 1; i < last; i++) {
            if (!is_kept[i] && (rarest == 0 || count_of(uses, path->names[i]) <
                                                   count_of(uses, path->names[rarest])))
                rarest = i;
        }
        is_kept[rarest] = TRUE;
    }
    for (size_t i = 1; i <= last; i++) {
        if (is_kept[i] || path->hop_count <= MOST_HOPS_IN_FULL)
            g_string_append_printf(name, ARROW "%s", path->names[i]);
        else if (is_kept[i - 1])
            g_string_append(name, ARROW GAP);
    }
    return g_string_free(name, FALSE);
}

static GPtrArray *distinct_paths(const GPtrArray *paths)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *distinct = g_ptr_array_new();

    for (guint i = 0; i < paths->len; i++) {
        PfLatencyPath *path = paths->pdata[i];

        if (g_hash_table_add(seen, (gpointer)path->subject))
            g_ptr_array_add(distinct, path);
    }
    return distinct;
}

/* Names those of @unnamed that @landmarks tell apart. Returns: (transfer container): the rest. */
static GPtrArray *name_paths(PfArena *arena, GHashTable *names, const GPtrArray *unnamed,
                             GHashTable *uses, size_t landmarks)
{
    g_autoptr(GHashTable) claims = new_counts();
    g_autoptr(GPtrArray) candidates = g_ptr_array_new_with_free_func(g_free);
    GPtrArray *rest = g_ptr_array_new();

    for (guint i = 0; i < unnamed->len; i++) {
        g_ptr_array_add(candidates, abbreviate(unnamed->pdata[i], uses, landmarks));
        count_in(claims, candidates->pdata[i]);
    }
    for (guint i = 0; i < unnamed->len; i++) {
        PfLatencyPath *path = unnamed->pdata[i];

        if (count_of(claims, candidates->pdata[i]) == 1)
            g_hash_table_insert(names, (gpointer)path->subject,
                                (gpointer)pf_arena_copy(arena, candidates->pdata[i]));
        else
            g_ptr_array_add(rest, path);
    }
    return rest;
}

static const char *whole_name(PfArena *arena, const PfLatencyPath *path)
{
    return pf_arena_own(arena, g_strjoinv(ARROW, (char **)path->names), g_free);
}

GHashTable *pf_abbreviate_paths(PfArena *arena, const GPtrArray *paths, size_t room)
{
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) unnamed = distinct_paths(paths);
    g_autoptr(GHashTable) uses = new_counts();

    for (guint i = 0; i < unnamed->len; i++) {
        const PfLatencyPath *path = unnamed->pdata[i];

        for (size_t hop = 0; hop < path->hop_count; hop++)
            count_in(uses, path->names[hop]);
    }
    for (size_t landmarks = 0; landmarks <= MOST_LANDMARKS; landmarks++) {
        g_autoptr(GPtrArray) earlier = unnamed;

        unnamed = name_paths(arena, names, earlier, uses, landmarks);
    }
    for (guint i = 0; i < unnamed->len; i++) {
        const PfLatencyPath *path = unnamed->pdata[i];

        g_hash_table_insert(names, (gpointer)path->subject, (gpointer)whole_name(arena, path));
    }
    for (guint i = 0; i < paths->len; i++) {
        const PfLatencyPath *path = paths->pdata[i];
        const char *whole = whole_name(arena, path);

        if ((size_t)g_utf8_strlen(whole, -1) <= room)
            g_hash_table_insert(names, (gpointer)path->subject, (gpointer)whole);
    }
    return names;
}

const char *pf_stage_name(PfArena *arena, const PfStage *stage)
{
    return stage->to == NULL ? stage->from
                             : pf_arena_printf(arena, "%s" ARROW "%s", stage->from, stage->to);
}
