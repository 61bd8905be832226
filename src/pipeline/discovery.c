#include "pipeline/discovery.h"

#include "pipeline/formats.h"
#include "pipeline/source_names.h"

#include <string.h>

/* A file's name that holds a date, a process id or a hash is another tomorrow. */
#define PASSING_NAME "[0-9]{5}|[0-9]{4}-[0-9]{2}-[0-9]{2}|(?=[a-f]*[0-9])[0-9a-f]{8}"

/* The like files of one format in one folder, which become one source. */
typedef struct {
    const PfFormat *format;
    char *folder;
    char *family;           /* what their names share */
    GPtrArray *files;       /* PfFile, borrowed */
    gboolean shares_folder; /* with another group of its format */
} Group;

static void free_group(gpointer pointer)
{
    Group *group = pointer;

    g_free(group->folder);
    g_free(group->family);
    g_ptr_array_unref(group->files);
    g_free(group);
}

/* Returns: (transfer full): the words of the file's name: "logger-greedy" for
 * logger_greedy_1_2.log. */
static char *family_of(const PfFile *file)
{
    g_autofree char *stem = pf_file_stem(file);
    g_autofree char *name = g_path_get_basename(stem);
    g_auto(GStrv) words = g_strsplit_set(name, G_CSET_DIGITS "_-. ", -1);
    GString *family = g_string_new(NULL);

    /* A lone letter numbers a run, as in run-a. */
    for (char **word = words; *word != NULL; word++) {
        if (strlen(*word) > 1)
            g_string_append_printf(family, "%s%s", family->len > 0 ? "-" : "", *word);
    }
    return g_string_free(family, FALSE);
}

/* @by_key holds each group under its format, folder and family, and the first group of a format and
 * folder also without the family. */
static Group *find_group(GPtrArray *groups, GHashTable *by_key, const PfFormat *format,
                         const PfFile *file)
{
    g_autofree char *folder = g_path_get_dirname(file->path);
    g_autofree char *family = format->names_tell_programs ? family_of(file) : g_strdup("");
    g_autofree char *folder_key = g_strconcat(format->name, " ", folder, NULL);
    g_autofree char *key = g_strconcat(family, "/", folder_key, NULL);
    Group *group = g_hash_table_lookup(by_key, key);
    if (group != NULL)
        return group;

    Group *neighbour = g_hash_table_lookup(by_key, folder_key);
    group = g_new(Group, 1);
    *group = (Group){.format = format,
                     .folder = g_steal_pointer(&folder),
                     .family = g_steal_pointer(&family),
                     .files = g_ptr_array_new()};
    g_ptr_array_add(groups, group);
    g_hash_table_insert(by_key, g_steal_pointer(&key), group);
    if (neighbour != NULL)
        neighbour->shares_folder = group->shares_folder = TRUE;
    else
        g_hash_table_insert(by_key, g_steal_pointer(&folder_key), group);
    return group;
}

static GPtrArray *group_files(const GPtrArray *files)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func(free_group);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < files->len; i++) {
        PfFile *file = files->pdata[i];
        const PfFormat *format = pf_recognise(file);

        if (format != NULL)
            g_ptr_array_add(find_group(groups, by_key, format, file)->files, file);
    }
    return groups;
}

/* Returns: whether naming the folder reads none but the recognised files, so that tomorrow's files
 * are read too. */
static gboolean folder_stands_for(const Group *group)
{
    const char *const paths[] = {group->folder, NULL};
    PfSearch search = {.is_recursive = group->format->subfolders == PF_SUBFOLDERS_ALWAYS,
                       .patterns = group->format->patterns};
    g_autoptr(GPtrArray) found = pf_find_files(paths, &search, NULL);
    g_autoptr(GHashTable) recognised = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (found == NULL)
        return FALSE;

    for (guint i = 0; i < group->files->len; i++) {
        const PfFile *file = group->files->pdata[i];
        if (file->origin != PF_FOUND_IN_FOLDER)
            return FALSE;
        g_hash_table_add(recognised, g_canonicalize_filename(file->path, "/"));
    }

    g_autoptr(PfSource) trial = pf_source_new(&(PfSettings){.name = ""}, group->format);
    g_ptr_array_extend_and_steal(trial->files, g_steal_pointer(&found));
    if (group->format->select_files != NULL)
        group->format->select_files(trial);
    for (guint i = 0; i < trial->files->len; i++) {
        g_autofree char *path =
            g_canonicalize_filename(((const PfFile *)trial->files->pdata[i])->path, "/");
        if (!g_hash_table_contains(recognised, path))
            return FALSE;
    }
    return trial->files->len + trial->skipped->len >= group->files->len;
}

static guint format_position(const PfFormat *format)
{
    guint position = 0;

    while (pf_formats[position] != format)
        position++;
    return position;
}

/* A kind's main format comes before its companions, and so gets the folder's plain name. */
static int compare_groups(gconstpointer a, gconstpointer b)
{
    return (int)format_position((*(Group *const *)a)->format) -
           (int)format_position((*(Group *const *)b)->format);
}

/* Returns: (transfer full): the folders on the way to @group, and a word for its files. */
static GStrv place_of(const Group *group, const GRegex *passing)
{
    g_autofree char *folder = g_canonicalize_filename(group->folder, NULL);
    g_autofree char *stem = pf_file_stem(group->files->pdata[0]);
    const char *word = group->shares_folder ? group->family : "";

    if (group->files->len == 1 && !g_regex_match(passing, pf_base_name(stem), 0, NULL))
        word = pf_base_name(stem);

    g_autofree char *way = g_build_filename(folder, word, NULL);
    return g_strsplit(way + 1, "/", -1);
}

static PfFoundSource *describe(PfArena *arena, const Group *group, const char *name)
{
    PfFoundSource *source = pf_arena_new0(arena, PfFoundSource);
    gboolean names_folder = !group->shares_folder && folder_stands_for(group);

    *source =
        (PfFoundSource){.format = group->format,
                        .name = name,
                        .family = group->shares_folder ? pf_arena_copy(arena, group->family) : "",
                        .paths = pf_arena_list(arena),
                        .file_count = group->files->len};
    if (names_folder)
        g_ptr_array_add(source->paths, (gpointer)pf_arena_copy(arena, group->folder));
    for (guint i = 0; !names_folder && i < group->files->len; i++)
        g_ptr_array_add(source->paths, (gpointer)pf_arena_copy(
                                           arena, ((const PfFile *)group->files->pdata[i])->path));
    return source;
}

GPtrArray *pf_discover_sources(PfArena *arena, const char *const *paths,
                               const char *excluded_folder, GError **error)
{
    g_autoptr(GPtrArray) files = pf_find_files(
        paths, &(PfSearch){.is_recursive = TRUE, .excluded_folder = excluded_folder}, error);
    if (files == NULL)
        return NULL;

    g_autoptr(GPtrArray) groups = group_files(files);
    if (groups->len == 0) {
        g_autofree char *place =
            g_strconcat(paths[0], paths[1] != NULL ? " or the other paths" : "", NULL);

        pf_fail_unrecognised(files, place, error);
        return NULL;
    }
    g_ptr_array_sort(groups, compare_groups);

    g_autoptr(GRegex) passing = g_regex_new(PASSING_NAME, G_REGEX_RAW, 0, NULL);
    g_autoptr(GPtrArray) places = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_autoptr(GPtrArray) formats = g_ptr_array_new();
    for (guint i = 0; i < groups->len; i++) {
        const Group *group = groups->pdata[i];

        g_ptr_array_add(places, place_of(group, passing));
        g_ptr_array_add(formats, (gpointer)group->format->name);
    }

    const GPtrArray *names = pf_name_places(arena, places, formats);
    GPtrArray *sources = pf_arena_list(arena);
    for (guint i = 0; i < groups->len; i++)
        g_ptr_array_add(sources, describe(arena, groups->pdata[i], names->pdata[i]));
    return sources;
}
