#include "verdict/branches.h"

#include "verdict/culprit.h"

#include <stdlib.h>
#include <string.h>

/* In a key, it ends each name. It sorts first, so a path is followed by all that it calls. */
#define NAME_END '\1'

static const char *key_of(PfArena *arena, const char *path)
{
    char *key = pf_arena_own(arena, g_strconcat(path, "/", NULL), g_free);

    for (char *mark = strpbrk(key, "/\\"); mark != NULL; mark = strpbrk(mark + 1, "/\\")) {
        if (*mark == '/')
            *mark = NAME_END;
        else if (mark[2] != '\0')
            mark++;
    }
    return key;
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(((const PfPathPart *)a)->key, ((const PfPathPart *)b)->key);
}

static gboolean is_within_any(const char *path, const GPtrArray *outer_paths)
{
    for (guint i = 0; outer_paths != NULL && i < outer_paths->len; i++) {
        if (pf_part_is_within(path, outer_paths->pdata[i]))
            return TRUE;
    }
    return FALSE;
}

PfPathSide pf_path_side(PfArena *arena, const PfPart *parts, size_t count,
                        const GPtrArray *left_out)
{
    PfPathSide side = {.parts = pf_arena_own(arena, g_new(PfPathPart, count + 1), g_free),
                       .branches = pf_arena_list(arena)};

    for (size_t i = 0; i < count; i++) {
        if (!(parts[i].value > 0))
            continue;
        side.total += parts[i].value;
        if (!is_within_any(parts[i].name, left_out))
            side.parts[side.count++] =
                (PfPathPart){.part = &parts[i], .key = key_of(arena, parts[i].name)};
    }
    qsort(side.parts, side.count, sizeof *side.parts, compare_keys);
    return side;
}

/* Returns: the length of the deepest path that both keys start with. */
static size_t shared_length(const char *a, const char *b)
{
    size_t length = 0;

    while (a[length] != '\0' && a[length] == b[length])
        length++;
    while (length > 0 && a[length - 1] != NAME_END)
        length--;
    return length;
}

/* Returns: (nullable): the part of @side whose key is the first @length bytes of @key. */
static const PfPathPart *find_part(const PfPathSide *side, const char *key, size_t length)
{
    g_autofree char *wanted = g_strndup(key, length);

    return bsearch(&(PfPathPart){.key = wanted}, side->parts, side->count, sizeof *side->parts,
                   compare_keys);
}

/* The other side has the first @shared bytes of the key of @part. */
static void join_branch(PfArena *arena, const PfPathSide *side, const PfPathSide *other,
                        PfPathPart *part, size_t shared)
{
    const PfPathPart *previous = part > side->parts ? part - 1 : NULL;

    if (previous != NULL && previous->branch != NULL &&
        shared_length(previous->key, part->key) > shared) {
        part->branch = previous->branch;
    } else {
        part->branch = pf_arena_new0(arena, PfBranch);
        part->branch->largest = part->part;
        part->branch->caller = find_part(other, part->key, shared);
        g_ptr_array_add(side->branches, part->branch);
    }
    part->branch->value += part->part->value;
    if (part->part->value > part->branch->largest->value)
        part->branch->largest = part->part;
}

/* Of the other side's paths, a neighbour in their order has most in common with a part. */
void pf_find_branches(PfArena *arena, const PfPathSide *side, const PfPathSide *other)
{
    const PfPathPart *next = other->parts;
    const PfPathPart *end = other->parts + other->count;

    for (PfPathPart *part = side->parts; part < side->parts + side->count; part++) {
        while (next < end && compare_keys(next, part) < 0)
            next++;
        if (next < end && compare_keys(next, part) == 0) {
            part->other_value = next->part->value;
            continue;
        }

        size_t with_next = next < end ? shared_length(next->key, part->key) : 0;
        size_t with_last = next > other->parts ? shared_length(next[-1].key, part->key) : 0;
        if (part->key[with_next] == '\0')
            continue;
        join_branch(arena, side, other, part, MAX(with_next, with_last));
        part->branch->is_past_end = next == end;
    }
}
