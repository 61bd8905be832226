#include "pipeline/starter_job.h"

#include "base/error.h"
#include "base/words.h"
#include "job/value.h"
#include "pipeline/formats.h"

#include <string.h>

static const char preamble[] =
    "; Run this job with: perfolio JOB.ini\n"
    "; Paths are relative to the job file. Lines that start with \";\" are comments.\n"
    "\n"
    "[report]\n"
    "title = Profiler results\n"
    "; output = reports/${date}\n"
    "; outputs = html pdf csv json\n";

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
    *group = (Group){format, g_steal_pointer(&folder), g_steal_pointer(&family), g_ptr_array_new()};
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
    PfSearch search = {group->format->subfolders == PF_SUBFOLDERS_ALWAYS, group->format->patterns};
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

static char *name_giver(const Group *group)
{
    if (group->files->len == 1)
        return pf_file_stem(group->files->pdata[0]);
    if (group->shares_folder && group->family[0] != '\0')
        return g_strdup(group->family);
    return g_canonicalize_filename(group->folder, NULL);
}

static char *unique_name(const Group *group, GHashTable *taken)
{
    g_autofree char *place = name_giver(group);
    g_autofree char *base = g_path_get_basename(place);
    char *name = g_strdup(g_strcanon(base, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._-", '-'));

    if (g_hash_table_contains(taken, name)) {
        guint *number = g_hash_table_lookup(taken, base);

        g_free(name);
        name = g_strdup_printf("%s-%s", base, group->format->name);
        while (g_hash_table_contains(taken, name)) {
            g_free(name);
            name = g_strdup_printf("%s-%u", base, ++*number);
        }
    }
    g_hash_table_insert(taken, name, g_memdup2(&(guint){1}, sizeof(guint)));
    return name;
}

static gboolean append_path(GString *job, const char *path, GError **error)
{
    g_autofree char *value = g_utf8_validate(path, -1, NULL) ? pf_value_write(path) : NULL;

    if (value == NULL)
        return pf_fail(error, "a job file cannot name %s; rename it, or name its folder", path);
    g_string_append_printf(job, "path = %s\n", value);
    return TRUE;
}

static gboolean append_source(GString *job, const Group *group, const char *name, GError **error)
{
    g_string_append_printf(job, "\n; %s: %u file%s\n[source %s]\nformat = %s\n",
                           group->format->description, group->files->len,
                           pf_plural(group->files->len), name, group->format->name);

    gboolean names_folder = !group->shares_folder && folder_stands_for(group);
    if (names_folder && !append_path(job, group->folder, error))
        return FALSE;
    for (guint i = 0; !names_folder && i < group->files->len; i++) {
        if (!append_path(job, ((const PfFile *)group->files->pdata[i])->path, error))
            return FALSE;
    }
    if (group->files->len > 1)
        g_string_append(
            job,
            "; The files are pooled. If they come from different programs:\n; split-by = file\n");
    return TRUE;
}

static void append_keys(GString *job, const PfKey *keys)
{
    for (const PfKey *key = keys; key != NULL && key->name != NULL; key++) {
        g_autofree char *line =
            g_strdup_printf("%s = %s", key->name, key->fallback != NULL ? key->fallback : "...");
        g_string_append_printf(job, "; %-28s ; %s\n", line, key->help);
    }
}

char *pf_starter_job(const char *const *paths, GError **error)
{
    g_autoptr(GPtrArray) files = pf_find_files(paths, &(PfSearch){.is_recursive = TRUE}, error);
    if (files == NULL)
        return NULL;

    g_autoptr(GPtrArray) groups = group_files(files);
    if (groups->len == 0) {
        pf_fail(error, "no file at %s%s is in a known format", paths[0],
                paths[1] != NULL ? " or the other paths" : "");
        return NULL;
    }

    g_ptr_array_sort(groups, compare_groups);

    g_autoptr(GString) job = g_string_new(preamble);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) explained_formats = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < groups->len; i++) {
        const Group *group = groups->pdata[i];

        if (!append_source(job, group, unique_name(group, names), error))
            return NULL;
        if (g_hash_table_add(explained_formats, (gpointer)group->format)) {
            append_keys(job, group->format->kind->keys);
            append_keys(job, group->format->keys);
        }
    }
    return g_string_free(g_steal_pointer(&job), FALSE);
}
