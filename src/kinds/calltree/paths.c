#include "kinds/calltree/paths.h"

#include <string.h>

/* 2^64 over the golden ratio, which spreads like numbers over the upper half of a product. */
#define HASH_MULTIPLIER G_GUINT64_CONSTANT(0x9e3779b97f4a7c15)

#define PER_BLOCK 256U

typedef struct {
    const char *text;
    guint length;
    guint number;
} Name;

typedef struct {
    guint parent, name, number;
    /* Most paths have one child, and most stacks follow the one before. So the child last asked for
     * is tried first, and an only child is not in the table. */
    guint recent_child;
    gboolean has_children_in_table;
    /* The last answer of pf_paths_join with this as the inner path. */
    guint joined_outer, joined;
} Path;

struct PfPaths {
    GPtrArray *path_blocks, *name_blocks; /* arrays of Path and of Name, which never move */
    guint count, name_count;
    GHashTable *paths, *names;
    GStringChunk *texts;
};

static guint64 mix(guint64 hash, guint64 word)
{
    hash = (hash ^ word) * HASH_MULTIPLIER;
    return hash ^ hash >> 32;
}

/* Eight bytes at a time, since the names of C++ functions are long. */
static guint hash_name(gconstpointer pointer)
{
    const Name *name = pointer;
    guint64 hash = name->length;
    guint64 word = 0;

    if (name->length < sizeof word) {
        for (guint i = 0; i < name->length; i++)
            word = word << 8 | (guchar)name->text[i];
        return (guint)mix(hash, word);
    }
    for (guint at = 0; at + sizeof word < name->length; at += sizeof word) {
        memcpy(&word, name->text + at, sizeof word);
        hash = mix(hash, word);
    }
    memcpy(&word, name->text + name->length - sizeof word, sizeof word);
    return (guint)mix(hash, word);
}

static gboolean are_same_name(gconstpointer a, gconstpointer b)
{
    const Name *left = a;
    const Name *right = b;

    return left->length == right->length && memcmp(left->text, right->text, left->length) == 0;
}

static guint hash_path(gconstpointer pointer)
{
    const Path *path = pointer;

    return (guint)mix(0, (guint64)path->parent << 32 | path->name);
}

static gboolean are_same_path(gconstpointer a, gconstpointer b)
{
    const Path *left = a;
    const Path *right = b;

    return left->parent == right->parent && left->name == right->name;
}

static Path *path_at(const PfPaths *self, guint path)
{
    Path *block = self->path_blocks->pdata[path / PER_BLOCK];

    return &block[path % PER_BLOCK];
}

static Name *name_at(const PfPaths *self, guint name)
{
    Name *block = self->name_blocks->pdata[name / PER_BLOCK];

    return &block[name % PER_BLOCK];
}

static Path *append_path(PfPaths *self, guint parent, guint name)
{
    if (self->count % PER_BLOCK == 0)
        g_ptr_array_add(self->path_blocks, g_new(Path, PER_BLOCK));

    Path *added = path_at(self, self->count);
    *added = (Path){.parent = parent, .name = name, .number = self->count++};
    return added;
}

static const Name *append_name(PfPaths *self, const Name *name)
{
    if (self->name_count % PER_BLOCK == 0)
        g_ptr_array_add(self->name_blocks, g_new(Name, PER_BLOCK));

    Name *added = name_at(self, self->name_count);
    *added = (Name){.text = g_string_chunk_insert_len(self->texts, name->text, name->length),
                    .length = name->length,
                    .number = self->name_count++};
    g_hash_table_add(self->names, added);
    return added;
}

PfPaths *pf_paths_new(void)
{
    PfPaths *self = g_new0(PfPaths, 1);

    self->path_blocks = g_ptr_array_new_with_free_func(g_free);
    self->name_blocks = g_ptr_array_new_with_free_func(g_free);
    self->paths = g_hash_table_new(hash_path, are_same_path);
    self->names = g_hash_table_new(hash_name, are_same_name);
    self->texts = g_string_chunk_new(4096);
    append_path(self, PF_EMPTY_PATH, pf_paths_add_name(self, "", 0));
    return self;
}

void pf_paths_free(PfPaths *self)
{
    g_hash_table_unref(self->paths);
    g_hash_table_unref(self->names);
    g_ptr_array_unref(self->path_blocks);
    g_ptr_array_unref(self->name_blocks);
    g_string_chunk_free(self->texts);
    g_free(self);
}

guint pf_paths_add_name(PfPaths *self, const char *name, size_t length)
{
    Name wanted = {.text = name, .length = length};
    const Name *found = g_hash_table_lookup(self->names, &wanted);

    if (found != NULL)
        return found->number;
    if (g_utf8_validate_len(name, length, NULL))
        return append_name(self, &wanted)->number;

    g_autofree char *mended = g_utf8_make_valid(name, (gssize)length);
    return pf_paths_add_name(self, mended, strlen(mended));
}

static guint find_among_siblings(PfPaths *self, Path *parent, guint name)
{
    if (!parent->has_children_in_table)
        g_hash_table_add(self->paths, path_at(self, parent->recent_child));
    parent->has_children_in_table = TRUE;

    Path *child = g_hash_table_lookup(self->paths, &(Path){.parent = parent->number, .name = name});
    if (child == NULL) {
        child = append_path(self, parent->number, name);
        g_hash_table_add(self->paths, child);
    }
    return child->number;
}

guint pf_paths_named_child(PfPaths *self, guint parent, guint name_number)
{
    Path *above = path_at(self, parent);

    if (above->recent_child == PF_EMPTY_PATH)
        above->recent_child = append_path(self, parent, name_number)->number;
    else if (path_at(self, above->recent_child)->name != name_number)
        above->recent_child = find_among_siblings(self, above, name_number);
    return above->recent_child;
}

guint pf_paths_child_of_length(PfPaths *self, guint parent, const char *name, size_t length)
{
    guint recent = path_at(self, parent)->recent_child;

    if (recent != PF_EMPTY_PATH && are_same_name(name_at(self, path_at(self, recent)->name),
                                                 &(Name){.text = name, .length = length}))
        return recent;
    return pf_paths_named_child(self, parent, pf_paths_add_name(self, name, length));
}

guint pf_paths_child(PfPaths *self, guint parent, const char *name)
{
    return pf_paths_child_of_length(self, parent, name, strlen(name));
}

guint *pf_paths_adopt(PfPaths *self, const PfPaths *other)
{
    g_autofree guint *names = g_new0(guint, other->name_count);
    guint *paths = g_new0(guint, other->count);

    for (guint i = 1; i < other->name_count; i++)
        names[i] = pf_paths_add_name(self, name_at(other, i)->text, name_at(other, i)->length);
    for (guint i = 1; i < other->count; i++) {
        const Path *theirs = path_at(other, i);

        paths[i] = pf_paths_named_child(self, paths[theirs->parent], names[theirs->name]);
    }
    return paths;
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
        joined = pf_paths_named_child(self, joined, step->name);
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
    return name_at(self, pf_paths_name_number(self, path))->text;
}

guint pf_paths_name_number(const PfPaths *self, guint path)
{
    return path_at(self, path)->name;
}

guint pf_paths_name_count(const PfPaths *self)
{
    return self->name_count;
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
