#include "io/files.h"

#include "base/error.h"
#include "base/words.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <glob.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>

#define GZIP_SUFFIX ".gz"
#define NS_PER_S G_GINT64_CONSTANT(1000000000)

typedef struct {
    const PfSearch *search;
    GPtrArray *files;
    GHashTable *seen; /* identities of files and folders */
    char *excluded;
    guint next_match;
} Finder;

static char *without_gzip_suffix(const char *path)
{
    size_t length = strlen(path);

    return g_strndup(path,
                     g_str_has_suffix(path, GZIP_SUFFIX) ? length - strlen(GZIP_SUFFIX) : length);
}

PfFile *pf_file_copy(const PfFile *self)
{
    PfFile *copy = g_memdup2(self, sizeof *self);

    copy->path = g_strdup(self->path);
    copy->plain_path = g_strdup(self->plain_path);
    return copy;
}

void pf_file_free(PfFile *self)
{
    if (self == NULL)
        return;
    g_free(self->path);
    g_free(self->plain_path);
    g_free(self);
}

GPtrArray *pf_file_list_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)pf_file_free);
}

double pf_file_modified_s(const PfFile *self)
{
    return (double)self->modified_ns / NS_PER_S;
}

const char *pf_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash == NULL ? path : slash + 1;
}

gboolean pf_file_is(const PfFile *self, const char *pattern)
{
    return fnmatch(pattern, pf_base_name(self->plain_path), FNM_CASEFOLD) == 0;
}

char *pf_file_stem(const PfFile *self)
{
    const char *dot = strrchr(pf_base_name(self->plain_path), '.');

    return dot == NULL ? g_strdup(self->plain_path)
                       : g_strndup(self->plain_path, dot - self->plain_path);
}

static char *identity_of(const struct stat *status)
{
    return g_strdup_printf("%ju:%ju", (uintmax_t)status->st_dev, (uintmax_t)status->st_ino);
}

char *pf_file_identity(const char *path)
{
    struct stat status;

    return stat(path, &status) == 0 ? identity_of(&status) : NULL;
}

static void add_file(Finder *finder, const char *path, const struct stat *status, PfOrigin origin)
{
    if (!g_hash_table_add(finder->seen, identity_of(status)))
        return;

    PfFile *file = g_new0(PfFile, 1);
    file->path = g_strdup(path);
    file->plain_path = without_gzip_suffix(path);
    file->origin = origin;
    file->size = status->st_size;
    file->modified_ns = status->st_mtim.tv_sec * NS_PER_S + status->st_mtim.tv_nsec;
    g_ptr_array_add(finder->files, file);
}

static gboolean is_wanted(const PfSearch *search, const char *path)
{
    if (search->patterns == NULL)
        return TRUE;

    g_autofree char *plain_path = without_gzip_suffix(path);
    for (const char *const *pattern = search->patterns; *pattern != NULL; pattern++) {
        if (pf_file_is(&(PfFile){.plain_path = plain_path}, *pattern))
            return TRUE;
    }
    return FALSE;
}

static GPtrArray *list_folder(const char *folder, GError **error)
{
    DIR *stream = opendir(folder);
    if (stream == NULL) {
        pf_fail_errno(error, "read", folder);
        return NULL;
    }

    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (const struct dirent *entry = readdir(stream); entry != NULL; entry = readdir(stream)) {
        if (entry->d_name[0] != '.')
            g_ptr_array_add(paths, g_build_filename(strcmp(folder, ".") == 0 ? "" : folder,
                                                    entry->d_name, NULL));
    }
    closedir(stream);
    g_ptr_array_sort(paths, pf_compare_strings);
    return paths;
}

/* Adds a file of a folder, or queues a subfolder that has not been seen. */
static gboolean visit_entry(Finder *finder, const char *path, GPtrArray *queue, GError **error)
{
    struct stat status;

    if (stat(path, &status) != 0)
        return !is_wanted(finder->search, path) || pf_fail_errno(error, "read", path);
    if (S_ISREG(status.st_mode) && is_wanted(finder->search, path))
        add_file(finder, path, &status, PF_FOUND_IN_FOLDER);
    if (S_ISDIR(status.st_mode) && finder->search->is_recursive) {
        g_autofree char *identity = identity_of(&status);
        if (g_strcmp0(identity, finder->excluded) != 0 &&
            g_hash_table_add(finder->seen, g_strdup(identity)))
            g_ptr_array_add(queue, g_strdup(path));
    }
    return TRUE;
}

static int compare_paths(gconstpointer a, gconstpointer b)
{
    return strcmp((*(PfFile *const *)a)->path, (*(PfFile *const *)b)->path);
}

static gboolean add_folder(Finder *finder, const char *top, GError **error)
{
    g_autoptr(GPtrArray) queue = g_ptr_array_new_with_free_func(g_free);
    guint first = finder->files->len;

    g_ptr_array_add(queue, g_strdup(top));
    for (guint i = 0; i < queue->len; i++) {
        g_autoptr(GPtrArray) paths = list_folder(queue->pdata[i], error);
        if (paths == NULL)
            return FALSE;
        for (guint j = 0; j < paths->len; j++) {
            if (!visit_entry(finder, paths->pdata[j], queue, error))
                return FALSE;
        }
    }
    if (finder->files->len > first)
        qsort(finder->files->pdata + first, finder->files->len - first, sizeof(PfFile *),
              compare_paths);
    return TRUE;
}

static gboolean add_path(Finder *finder, const char *path, PfOrigin origin, GError **error)
{
    guint first = finder->files->len;
    struct stat status;

    if (stat(path, &status) != 0)
        return pf_fail_errno(error, "read", path);
    if (S_ISREG(status.st_mode)) {
        add_file(finder, path, &status, origin);
    } else if (S_ISDIR(status.st_mode)) {
        g_hash_table_add(finder->seen, identity_of(&status));
        if (!add_folder(finder, path, error))
            return FALSE;
    } else {
        return pf_fail(error, "cannot read %s: it is neither a file nor a folder", path);
    }

    for (guint i = first; i < finder->files->len; i++) {
        PfFile *file = finder->files->pdata[i];
        file->match =
            origin == PF_FOUND_BY_GLOB && i > first ? finder->next_match - 1 : finder->next_match++;
    }
    return TRUE;
}

/* glob() gives its callback no data. */
static _Thread_local GError *glob_failure;

/* A folder that cannot be searched would otherwise drop its matches in silence. */
static int stop_at_unreadable(const char *folder, int reason)
{
    if (reason == ENOENT || reason == ENOTDIR)
        return FALSE;
    errno = reason;
    return !pf_fail_errno(&glob_failure, "read", folder);
}

static gboolean expand_glob(const char *pattern, glob_t *matches, GError **error)
{
    int status = glob(pattern, GLOB_NOSORT, stop_at_unreadable, matches);

    if (glob_failure == NULL)
        return status == 0 || pf_fail(error, "nothing matches %s", pattern);
    g_propagate_error(error, g_steal_pointer(&glob_failure));
    return FALSE;
}

static gboolean add_glob(Finder *finder, const char *pattern, GError **error)
{
    glob_t matches = {0};
    gboolean succeeded = expand_glob(pattern, &matches, error);

    if (succeeded)
        qsort(matches.gl_pathv, matches.gl_pathc, sizeof(char *), pf_compare_strings);
    for (size_t i = 0; succeeded && i < matches.gl_pathc; i++) {
        g_autofree char *identity = pf_file_identity(matches.gl_pathv[i]);
        if (identity == NULL || g_strcmp0(identity, finder->excluded) != 0)
            succeeded = add_path(finder, matches.gl_pathv[i], PF_FOUND_BY_GLOB, error);
    }
    globfree(&matches);
    return succeeded;
}

gboolean pf_has_url(const char *const *paths)
{
    for (const char *const *path = paths; *path != NULL; path++) {
        if (strstr(*path, "://") != NULL)
            return TRUE;
    }
    return FALSE;
}

GPtrArray *pf_find_files(const char *const *paths, const PfSearch *search, GError **error)
{
    g_autoptr(GPtrArray) files = pf_file_list_new();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *excluded =
        search->excluded_folder == NULL ? NULL : pf_file_identity(search->excluded_folder);
    Finder finder = {search, files, seen, excluded, 0};

    for (const char *const *path = paths; *path != NULL; path++) {
        gboolean is_glob = strpbrk(*path, "*?[") != NULL && !g_file_test(*path, G_FILE_TEST_EXISTS);

        if (is_glob ? !add_glob(&finder, *path, error)
                    : !add_path(&finder, *path, PF_FOUND_BY_NAME, error))
            return NULL;
    }
    return g_steal_pointer(&files);
}

static int compare_newest_first(gconstpointer a, gconstpointer b)
{
    const PfFile *left = *(PfFile *const *)a;
    const PfFile *right = *(PfFile *const *)b;

    if (left->modified_ns != right->modified_ns)
        return left->modified_ns > right->modified_ns ? -1 : 1;
    return strcmp(right->path, left->path);
}

void pf_keep_latest(GPtrArray *files, size_t count)
{
    g_autoptr(GHashTable) kept_matches = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) by_age = g_ptr_array_new();

    g_ptr_array_extend(by_age, files, NULL, NULL);
    g_ptr_array_sort(by_age, compare_newest_first);
    for (guint i = 0; i < by_age->len && g_hash_table_size(kept_matches) < count; i++)
        g_hash_table_add(kept_matches, GUINT_TO_POINTER(((PfFile *)by_age->pdata[i])->match));

    for (guint i = files->len; i > 0; i--) {
        const PfFile *file = files->pdata[i - 1];
        if (!g_hash_table_contains(kept_matches, GUINT_TO_POINTER(file->match)))
            g_ptr_array_remove_index(files, i - 1);
    }
}
