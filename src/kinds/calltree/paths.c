#include "kinds/calltree/paths.h"

#include <string.h>

/* Knuth's multiplier spreads consecutive numbers over a hash table. */
#define HASH_MULTIPLIER 2654435761U

#define PATHS_PER_BLOCK 256U

typedef struct {
    guint parent;
    guint number;
    guint hash;
    const char *name;
    /* The last answer of pf_paths_join with this as the inner path. */
    guint joined_outer, joined;
} Path;

struct PfPaths {
    GPtrArray *blocks; /* arrays of Path, which never move */
    guint count;
    GHashTable *known;
    GStringChunk *names;
};

static guint hash_path(gconstpointer path)
{
    return ((const Path *)path)->hash;
}

static gboolean are_same_path(gconstpointer a, gconstpointer b)
{
    const Path *left = a;
    const Path *right = b;

    return left->parent == right->parent && strcmp(left->name, right->name) == 0;
}

static Path *path_at(const PfPaths *self, guint path)
{
    Path *block = self->blocks->pdata[path / PATHS_PER_BLOCK];

    return &block[path % PATHS_PER_BLOCK];
}

static Path *append_path(PfPaths *self, Path path)
{
    if (self->count % PATHS_PER_BLOCK == 0)
        g_ptr_array_add(self->blocks, g_new(Path, PATHS_PER_BLOCK));

    Path *added = path_at(self, self->count++);
    *added = path;
    return added;
}

PfPaths *pf_paths_new(void)
{
    PfPaths *self = g_new0(PfPaths, 1);

    self->blocks = g_ptr_array_new_with_free_func(g_free);
    self->known = g_hash_table_new(hash_path, are_same_path);
    self->names = g_string_chunk_new(4096);
    append_path(self, (Path){.name = ""});
    return self;
}

void pf_paths_free(PfPaths *self)
{
    g_hash_table_unref(self->known);
    g_ptr_array_unref(self->blocks);
    g_string_chunk_free(self->names);
    g_free(self);
}

guint pf_paths_child(PfPaths *self, guint parent, const char *name)
{
    g_autofree char *mended = g_utf8_validate(name, -1, NULL) ? NULL : g_utf8_make_valid(name, -1);
    Path wanted = {parent, self->count, .name = mended != NULL ? mended : name};

    wanted.hash = g_str_hash(wanted.name) + parent * HASH_MULTIPLIER;
    const Path *found = g_hash_table_lookup(self->known, &wanted);
    if (found != NULL)
        return found->number;

    Path *added = append_path(self, wanted);
    added->name = g_string_chunk_insert(self->names, wanted.name);
    g_hash_table_add(self->known, added);
    return added->number;
}

guint pf_paths_join(PfPaths *self, guint outer, guint inner)
{
    if (outer == PF_EMPTY_PATH || inner == PF_EMPTY_PATH)
        return outer == PF_EMPTY_PATH ? inner : outer;
    if (path_at(self, inner)->joined_outer == outer)
        return path_at(self, inner)->joined;

    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    Path *step = path_at(self, inner);
    for (; step->number != PF_EMPTY_PATH && step->joined_outer != outer;
         step = path_at(self, step->parent))
        g_ptr_array_add(pending, step);

    guint joined = step->number == PF_EMPTY_PATH ? outer : step->joined;
    for (guint i = pending->len; i > 0; i--) {
        step = pending->pdata[i - 1];
        joined = pf_paths_child(self, joined, step->name);
        step->joined_outer = outer;
        step->joined = joined;
    }
    return joined;
}

guint pf_paths_count(const PfPaths *self)
{
    return self->count;
}

guint pf_paths_parent(const PfPaths *self, guint path)
{
    return path_at(self, path)->parent;
}

const char *pf_paths_name(const PfPaths *self, guint path)
{
    return path_at(self, path)->name;
}

guint *pf_paths_depth_first(const PfPaths *self, const guint *members, guint count)
{
    g_autofree guint *first_child = g_new0(guint, self->count);
    g_autofree guint *next_sibling = g_new0(guint, self->count);
    guint *order = g_new0(guint, count);

    for (guint i = count; i > 0; i--) {
        guint parent = pf_paths_parent(self, members[i - 1]);

        next_sibling[members[i - 1]] = first_child[parent];
        first_child[parent] = members[i - 1];
    }

    guint path = PF_EMPTY_PATH;
    for (guint i = 0; i < count; i++) {
        if (first_child[path] != PF_EMPTY_PATH) {
            path = first_child[path];
        } else {
            while (next_sibling[path] == PF_EMPTY_PATH)
                path = pf_paths_parent(self, path);
            path = next_sibling[path];
        }
        order[i] = path;
    }
    return order;
}
