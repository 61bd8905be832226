#include "kinds/calltree/analysis/index.h"

#include "base/error.h"
#include "base/names.h"
#include "kinds/calltree/analysis/labels.h"

#include <string.h>

#define DIGEST_DIGITS 16
#define MIB ((guint64)1 << 20)

typedef struct {
    PfCallIndex *index;
    PfNames *names;
    GPtrArray *path_nodes, *region_nodes;
    GArray *path_regions;
    GHashTable *regions_by_address; /* of a name -> its region + 1 */
} Numbering;

static guint number_region(const Numbering *numbering, const PfCallNode *node)
{
    guint region = pf_names_add(numbering->names, node->name);

    if (region == numbering->region_nodes->len)
        g_ptr_array_add(numbering->region_nodes, (gpointer)node);
    return region;
}

/* A run keeps each name once, and its address is far quicker to look up than its text. */
static guint recall_region(const Numbering *numbering, const PfCallNode *node)
{
    guint known = GPOINTER_TO_UINT(g_hash_table_lookup(numbering->regions_by_address, node->name));

    if (known == 0) {
        known = number_region(numbering, node) + 1;
        g_hash_table_insert(numbering->regions_by_address, (gpointer)node->name,
                            GUINT_TO_POINTER(known));
    }
    return known - 1;
}

/* Runs mostly have one tree, so @guess, the path of that node in another run, is tried first. */
static guint number_path(const Numbering *numbering, const PfCallNode *own, guint parent,
                         guint guess)
{
    PfPaths *paths = numbering->index->paths;

    if (guess != PF_EMPTY_PATH && pf_paths_parent(paths, guess) == parent &&
        strcmp(pf_paths_name(paths, guess), own->name) == 0)
        return guess;

    guint path = pf_paths_child(paths, parent, own->name);
    if (path == numbering->path_nodes->len) {
        guint region = number_region(numbering, own);

        g_ptr_array_add(numbering->path_nodes, (gpointer)own);
        g_array_append_val(numbering->path_regions, region);
    }
    return path;
}

static gboolean is_slight(const PfCallProfile *profile, guint node)
{
    const PfCallRun *run = profile->run;

    if (!run->is_sampled || run->node_count <= PF_MOST_PATHS_IN_FULL || profile->column == NULL)
        return FALSE;

    guint parent = run->nodes[node].parent;
    return (parent != PF_NO_NODE && profile->paths[parent] == PF_EMPTY_PATH) ||
           (node < run->node_count && profile->inclusive[node] < PF_SLIGHT_SHARE * profile->total);
}

static void number_nodes(const Numbering *numbering, PfCallProfile *profile,
                         const PfCallProfile *neighbour)
{
    const PfCallRun *run = profile->run;
    guint guesses = neighbour != NULL ? neighbour->run->path_count : 0;

    profile->paths = g_new0(guint, run->path_count);
    profile->regions = g_new0(guint, run->path_count);
    for (guint node = 0; node < run->path_count; node++) {
        const PfCallNode *own = &run->nodes[node];

        if (is_slight(profile, node)) {
            profile->regions[node] = recall_region(numbering, own);
            profile->slight_paths++;
            continue;
        }

        guint parent = own->parent != PF_NO_NODE ? profile->paths[own->parent] : PF_EMPTY_PATH;
        guint path = number_path(numbering, own, parent,
                                 node < guesses ? neighbour->paths[node] : PF_EMPTY_PATH);
        profile->paths[node] = path;
        profile->regions[node] = g_array_index(numbering->path_regions, guint, path);
    }
}

static void number_profiles(PfCallIndex *self, PfArena *arena, const GPtrArray *profiles)
{
    g_autoptr(PfNames) names = pf_names_new();
    g_autoptr(GHashTable) regions_by_address = g_hash_table_new(NULL, NULL);
    Numbering numbering = {
        .index = self,
        .names = names,
        .regions_by_address = regions_by_address,
        .path_nodes = pf_arena_list(arena),
        .region_nodes = pf_arena_list(arena),
        .path_regions = pf_arena_array(arena, sizeof(guint)),
    };

    g_ptr_array_add(numbering.path_nodes, NULL);
    g_array_append_vals(numbering.path_regions, &(guint){G_MAXUINT}, 1);
    for (guint i = profiles->len; i > 0; i--)
        number_nodes(&numbering, profiles->pdata[i - 1],
                     i < profiles->len ? profiles->pdata[i] : NULL);
    self->path_count = numbering.path_nodes->len;
    self->path_nodes = (const PfCallNode *const *)numbering.path_nodes->pdata;
    self->path_regions = (const guint *)numbering.path_regions->data;
    self->region_count = numbering.region_nodes->len;
    self->region_nodes = (const PfCallNode *const *)numbering.region_nodes->pdata;
}

static void append_escaped(GString *subject, const char *name)
{
    for (const char *letter = name; *letter != '\0'; letter++) {
        if (*letter == '\\' || *letter == '/' || *letter == '\n')
            g_string_append_c(subject, '\\');
        g_string_append_c(subject, *letter == '\n' ? 'n' : *letter);
    }
}

static void start_subject(GString *subject, const char *parent, guint parent_depth)
{
    g_string_truncate(subject, 0);
    if (parent_depth >= PF_DEEPEST_WHOLE_SUBJECT) {
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, parent, -1);
        g_string_printf(subject, "[%u levels %.*s]/", parent_depth, DIGEST_DIGITS, digest);
    } else if (parent_depth > 0) {
        g_string_append_c(g_string_append(subject, parent), '/');
    }
}

static gboolean check_size_of_subjects(const PfPaths *paths, const char *owner, GError **error)
{
    guint count = pf_paths_count(paths);
    g_autofree guint *depths = g_new0(guint, count);
    g_autofree guint64 *lengths = g_new0(guint64, count);
    guint64 total = 0;

    for (guint path = 1; path < count; path++) {
        guint parent = pf_paths_parent(paths, path);
        guint64 above = depths[parent] < PF_DEEPEST_WHOLE_SUBJECT ? lengths[parent] : 0;

        depths[path] = depths[parent] + 1;
        lengths[path] = above + strlen(pf_paths_name(paths, path)) + 1;
        total += lengths[path];
        if (total > PF_SUBJECTS_LIMIT_MIB * MIB)
            return pf_fail(error, "the call paths of %s are longer in all than the limit of %d MiB",
                           owner, PF_SUBJECTS_LIMIT_MIB);
    }
    return TRUE;
}

static void name_subjects(PfCallIndex *self, PfArena *arena)
{
    g_autofree guint *depths = g_new0(guint, self->path_count);
    g_autoptr(GString) subject = g_string_new(NULL);

    self->subjects = pf_arena_own(arena, g_new0(const char *, self->path_count), g_free);
    for (guint path = 1; path < self->path_count; path++) {
        guint parent = pf_paths_parent(self->paths, path);

        depths[path] = depths[parent] + 1;
        start_subject(subject, self->subjects[parent], depths[parent]);
        append_escaped(subject, pf_paths_name(self->paths, path));
        self->subjects[path] = pf_arena_copy(arena, subject->str);
    }
}

static guint *order_paths(const PfCallIndex *self)
{
    g_autofree guint *members = g_new(guint, self->path_count);

    for (guint path = 1; path < self->path_count; path++)
        members[path - 1] = path;
    return pf_paths_depth_first(self->paths, members, self->path_count - 1);
}

PfCallIndex *pf_call_index_new(PfArena *arena, const GPtrArray *profiles, const char *owner,
                               GError **error)
{
    PfCallIndex *self = pf_arena_new0(arena, PfCallIndex);

    self->paths = pf_arena_own(arena, pf_paths_new(), (GDestroyNotify)pf_paths_free);
    number_profiles(self, arena, profiles);
    if (!check_size_of_subjects(self->paths, owner, error))
        return NULL;
    name_subjects(self, arena);
    self->labels = pf_arena_own(arena, pf_find_labels(self), g_free);
    self->order = pf_arena_own(arena, order_paths(self), g_free);
    return self;
}
