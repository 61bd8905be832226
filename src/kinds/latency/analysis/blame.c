#include "kinds/latency/analysis/blame.h"

#include "base/names.h"

#include <string.h>

typedef struct {
    const PfLatencyPath *path;
    PfNames *hops; /* numbered by position */
} LongestPath;

struct PfLongestPaths {
    PfArena *arena;
    gboolean shares_stages;
    GHashTable *by_ends; /* a key of the first and last name -> LongestPath */
};

static char *key_of_ends(const PfLatencyPath *path)
{
    return g_strconcat(path->names[0], PF_NAME_END, path->names[path->hop_count - 1], NULL);
}

/* Only then is each stage at its position in the path. */
static gboolean has_distinct_stages(const PfLatencyPath *path)
{
    return path->stages->len == pf_chain_stage_count(path->hop_count);
}

/* The choice rests on names alone, so that it is the same from night to night. */
static gboolean is_longer(const PfLatencyPath *path, const PfLatencyPath *other)
{
    if (path->hop_count != other->hop_count)
        return path->hop_count > other->hop_count;
    return strcmp(path->subject, other->subject) < 0;
}

static void free_longest_path(gpointer pointer)
{
    LongestPath *longest_path = pointer;

    pf_names_free(longest_path->hops);
    g_free(longest_path);
}

static LongestPath *new_longest_path(const PfLatencyPath *path)
{
    LongestPath *longest_path = g_new(LongestPath, 1);

    *longest_path = (LongestPath){path, pf_names_new()};
    for (size_t i = 0; i < path->hop_count; i++)
        pf_names_add(longest_path->hops, path->names[i]);
    return longest_path;
}

PfLongestPaths *pf_longest_paths_new(PfArena *arena, const PfLatencyProfile *profile)
{
    PfLongestPaths *self = pf_arena_new0(arena, PfLongestPaths);

    self->arena = arena;
    self->shares_stages = profile->log->traffic->shares_stages;
    self->by_ends = pf_arena_own(
        arena, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_longest_path),
        (GDestroyNotify)g_hash_table_unref);
    for (guint i = 0; i < profile->paths->len; i++) {
        const PfLatencyPath *path = profile->paths->pdata[i];
        g_autofree char *key = key_of_ends(path);
        const LongestPath *known = g_hash_table_lookup(self->by_ends, key);

        if (has_distinct_stages(path) && (known == NULL || is_longer(path, known->path)))
            g_hash_table_insert(self->by_ends, g_steal_pointer(&key), new_longest_path(path));
    }
    return self;
}

static PfPart part_of(PfArena *arena, const PfStage *stage, gboolean of_tail)
{
    const char *shown = stage->to == NULL ? stage->from
                                          : pf_arena_printf(arena, "the wait from %s to %s",
                                                            stage->from, stage->to);

    return (PfPart){
        .name = stage->label,
        .shown = shown,
        .value = of_tail ? stage->typical_tail_ms : stage->typical_ms,
    };
}

/* Parts must have distinct names, so a branch that the path itself enters is not broken down. */
static gboolean find_branch(const LongestPath *longest_path, const PfStage *edge,
                            GHashTable *own_operators, guint *from, guint *to)
{
    if (longest_path == NULL || edge->to == NULL ||
        !pf_names_find(longest_path->hops, edge->from, from) ||
        !pf_names_find(longest_path->hops, edge->to, to) || *to <= *from + 1)
        return FALSE;
    for (guint hop = *from + 1; hop < *to; hop++) {
        if (g_hash_table_contains(own_operators, longest_path->path->names[hop]))
            return FALSE;
    }
    return TRUE;
}

const GArray *pf_list_parts(const PfLongestPaths *longest_paths, const PfLatencyPath *path,
                            gboolean of_tail)
{
    GArray *parts = pf_arena_array(longest_paths->arena, sizeof(PfPart));
    g_autofree char *key = key_of_ends(path);
    const LongestPath *longest_path = g_hash_table_lookup(longest_paths->by_ends, key);
    g_autoptr(GHashTable) own_operators = g_hash_table_new(g_str_hash, g_str_equal);

    for (size_t i = 0; i < path->hop_count; i++)
        g_hash_table_add(own_operators, (gpointer)path->names[i]);
    for (guint i = 0; i < path->stages->len; i++) {
        PfPart part = part_of(longest_paths->arena, path->stages->pdata[i], of_tail);
        guint from = 0;
        guint to = 0;

        /* Findings that blame one name are merged. */
        if (!longest_paths->shares_stages)
            part.name = pf_arena_printf(longest_paths->arena, "%s of %s", part.name, path->subject);
        if (find_branch(longest_path, path->stages->pdata[i], own_operators, &from, &to)) {
            for (guint position = 2 * from + 1; position < 2 * to; position++) {
                PfPart inner = part_of(longest_paths->arena,
                                       longest_path->path->stages->pdata[position], of_tail);

                part.value -= inner.value;
                g_array_append_val(parts, inner);
            }
        }
        g_array_append_val(parts, part);
    }
    return parts;
}
