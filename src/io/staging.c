#include "io/staging.h"

#include "base/error.h"
#include "base/words.h"
#include "io/files.h"
#include "io/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

#define FOLDER_LOCK ".perfolio.lock"

struct PfStaging {
    char *folder;
    PfLock *lock;       /* (nullable) */
    GHashTable *inputs; /* identities */
    GMutex mutex;
    GPtrArray *targets;
    GHashTable *places; /* of the targets: the folder's identity and the file's name */
    GPtrArray *leftovers;
    guint synced, committed; /* so many of the first targets */
};

static char *hidden_path(const char *target, const char *extension)
{
    g_autofree char *folder = g_path_get_dirname(target);
    g_autofree char *name = g_path_get_basename(target);

    return g_strdup_printf("%s/.%s.%s", folder, name, extension);
}

/* The name is always the same, so the next run replaces what a killed one left. */
static char *staged_path(const char *target)
{
    return hidden_path(target, "partial");
}

static gboolean create_folder(const char *folder, GError **error)
{
    return g_mkdir_with_parents(folder, 0777) == 0 ||
           pf_fail_errno(error, "create the folder", folder);
}

PfStaging *pf_staging_new(const char *folder)
{
    PfStaging *self = g_new0(PfStaging, 1);

    self->folder = g_strdup(folder);
    self->inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->targets = g_ptr_array_new_with_free_func(g_free);
    self->places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->leftovers = g_ptr_array_new_with_free_func(g_free);
    g_mutex_init(&self->mutex);
    return self;
}

static PfStaging *open_locked(const char *folder, const char *lock, const char *guarded,
                              GError **error)
{
    g_autoptr(PfStaging) self = pf_staging_new(folder);
    g_autofree char *holder = g_strconcat("another run that writes to ", guarded, NULL);

    if (create_folder(folder, error))
        self->lock = pf_lock_take(lock, holder, error);
    return self->lock == NULL ? NULL : g_steal_pointer(&self);
}

PfStaging *pf_staging_open(const char *folder, GError **error)
{
    g_autofree char *lock = g_build_filename(folder, FOLDER_LOCK, NULL);

    return open_locked(folder, lock, folder, error);
}

/* The file itself is replaced, and its folder may be another run's output, so it has a lock of its
 * own. */
PfStaging *pf_staging_open_file(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *lock = hidden_path(path, "lock");

    return open_locked(folder, lock, path, error);
}

const char *pf_staging_warning(const PfStaging *self)
{
    return self->lock == NULL ? NULL : pf_lock_warning(self->lock);
}

void pf_staging_free(PfStaging *self)
{
    for (guint i = self->committed; i < self->targets->len; i++) {
        g_autofree char *staged = staged_path(self->targets->pdata[i]);
        g_unlink(staged);
    }
    g_clear_pointer(&self->lock, pf_lock_free);
    g_ptr_array_unref(self->leftovers);
    g_hash_table_unref(self->places);
    g_mutex_clear(&self->mutex);
    g_ptr_array_unref(self->targets);
    g_hash_table_unref(self->inputs);
    g_free(self->folder);
    g_free(self);
}

void pf_staging_protect(PfStaging *self, const char *path)
{
    char *identity = pf_file_identity(path);

    if (identity != NULL)
        g_hash_table_add(self->inputs, identity);
}

gboolean pf_staging_is_protected(const PfStaging *self, const char *path)
{
    g_autofree char *identity = pf_file_identity(path);

    return identity != NULL && g_hash_table_contains(self->inputs, identity);
}

/* Returns: (transfer full): a key that all paths to one entry of an existing folder share. */
static char *place_of(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *identity = pf_file_identity(folder);

    return g_strconcat(name, "/", identity, NULL);
}

static gboolean check_target(const PfStaging *self, const char *target, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(target);

    if (pf_staging_is_protected(self, target))
        return pf_fail(error,
                       "cannot write %s: it is an input of this job; choose another output folder",
                       target);
    if (g_file_test(target, G_FILE_TEST_IS_DIR))
        return pf_fail(error, "cannot write %s: it is a folder", target);
    return create_folder(folder, error);
}

/* Starts the write-back to disk, which pf_staging_sync waits for. Leaves the reason for a failure
 * in errno. */
static gboolean write_file(const char *path, PfWriter writer, gconstpointer data)
{
    g_unlink(path);
    FILE *file = fopen(path, "wbxe");
    if (file == NULL)
        return FALSE;

    gboolean is_written = writer(file, data) && fflush(file) == 0;
    int reason = errno;
    sync_file_range(fileno(file), 0, 0, SYNC_FILE_RANGE_WRITE);
    if (fclose(file) != 0 && is_written)
        return FALSE;
    errno = reason;
    return is_written;
}

gboolean pf_staging_stream(PfStaging *self, const char *name, PfWriter writer, gconstpointer data,
                           GError **error)
{
    g_autofree char *target =
        g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(self->folder, name, NULL);
    g_autofree char *staged = staged_path(target);

    if (!check_target(self, target, error))
        return FALSE;
    g_mutex_lock(&self->mutex);
    gboolean is_new = g_hash_table_add(self->places, place_of(target));
    if (is_new)
        g_ptr_array_add(self->targets, g_strdup(target));
    g_mutex_unlock(&self->mutex);
    if (!is_new)
        return pf_fail(error, "cannot write %s: two outputs have that name", target);
    return write_file(staged, writer, data) || pf_fail_errno(error, "write", target);
}

static gboolean write_bytes(FILE *file, gconstpointer content)
{
    size_t size = 0;
    const void *data = g_bytes_get_data((GBytes *)content, &size);

    return size == 0 || fwrite(data, size, 1, file) == 1;
}

gboolean pf_staging_add(PfStaging *self, const char *name, GBytes *content, GError **error)
{
    return pf_staging_stream(self, name, write_bytes, content, error);
}

void pf_staging_remove(PfStaging *self, const char *name)
{
    g_ptr_array_add(self->leftovers, g_build_filename(self->folder, name, NULL));
}

/* The new files are in place by now, so one that cannot be removed is no reason to fail. */
static void remove_leftovers(const PfStaging *self)
{
    for (guint i = 0; i < self->leftovers->len; i++) {
        const char *path = self->leftovers->pdata[i];
        g_autofree char *place = place_of(path);

        if (!g_hash_table_contains(self->places, place) && !pf_staging_is_protected(self, path))
            g_unlink(path);
    }
}

static gboolean sync_target(const char *target, GError **error)
{
    g_autofree char *staged = staged_path(target);
    int descriptor = open(staged, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return pf_fail_errno(error, "write", target);

    gboolean is_synced = fsync(descriptor) == 0 || pf_fail_errno(error, "write", target);
    close(descriptor);
    return is_synced;
}

gboolean pf_staging_sync(PfStaging *self, GError **error)
{
    for (; self->synced < self->targets->len; self->synced++) {
        if (!sync_target(self->targets->pdata[self->synced], error))
            return FALSE;
    }
    return TRUE;
}

gboolean pf_staging_commit(PfStaging *self, GError **error)
{
    if (!pf_staging_sync(self, error))
        return FALSE;
    g_ptr_array_sort(self->targets, pf_compare_strings);
    for (; self->committed < self->targets->len; self->committed++) {
        const char *target = self->targets->pdata[self->committed];
        g_autofree char *staged = staged_path(target);

        if (g_rename(staged, target) != 0)
            return pf_fail_errno(error, "replace", target);
    }
    remove_leftovers(self);
    return TRUE;
}

const GPtrArray *pf_staging_targets(const PfStaging *self)
{
    return self->targets;
}

char *pf_absolute_folder(const char *folder)
{
    char *resolved = realpath(folder, NULL);
    char *path = g_canonicalize_filename(resolved != NULL ? resolved : folder, NULL);

    free(resolved);
    return path;
}

/* Returns: (transfer full): the names of the folders from the root down to @folder. */
static GStrv steps_to(const char *folder)
{
    g_autofree char *path = pf_absolute_folder(folder);

    return g_strsplit(g_path_skip_root(path), "/", -1);
}

char *pf_way_between(const char *from, const char *to)
{
    g_auto(GStrv) ups = steps_to(from);
    g_auto(GStrv) downs = steps_to(to);
    g_autoptr(GString) way = g_string_new(NULL);
    size_t shared = 0;

    while (ups[shared] != NULL && g_strcmp0(ups[shared], downs[shared]) == 0)
        shared++;
    for (size_t i = shared; ups[i] != NULL; i++)
        g_string_append(way, "../");
    for (size_t i = shared; downs[i] != NULL; i++)
        g_string_append_printf(way, "%s/", downs[i]);
    return way->len == 0 ? g_strdup(".") : g_strndup(way->str, way->len - 1);
}
