#include "io/staging.h"

#include "io/error.h"
#include "io/files.h"
#include "io/words.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

struct PfStaging {
    char *folder;
    int lock;
    GHashTable *inputs; /* identities */
    GMutex mutex;
    GPtrArray *targets;
    guint committed;
};

/* The name is always the same, so the next run replaces what a killed one left. */
static char *staged_path(const char *target)
{
    g_autofree char *folder = g_path_get_dirname(target);
    g_autofree char *name = g_path_get_basename(target);

    return g_strdup_printf("%s/.%s.partial", folder, name);
}

PfStaging *pf_staging_open(const char *folder, GError **error)
{
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        pf_fail_errno(error, "create the folder", folder);
        return NULL;
    }

    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock < 0) {
        pf_fail_errno(error, "open the folder", folder);
        return NULL;
    }

    g_autoptr(PfStaging) self = g_new0(PfStaging, 1);
    self->folder = g_strdup(folder);
    self->lock = lock;
    self->inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->targets = g_ptr_array_new_with_free_func(g_free);
    g_mutex_init(&self->mutex);
    if (flock(lock, LOCK_EX) != 0) {
        pf_fail_errno(error, "lock the folder", folder);
        return NULL;
    }
    return g_steal_pointer(&self);
}

void pf_staging_free(PfStaging *self)
{
    for (guint i = self->committed; i < self->targets->len; i++) {
        g_autofree char *staged = staged_path(self->targets->pdata[i]);
        g_unlink(staged);
    }
    close(self->lock);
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

static gboolean check_target(const PfStaging *self, const char *target, GError **error)
{
    g_autofree char *identity = pf_file_identity(target);
    g_autofree char *folder = g_path_get_dirname(target);

    if (identity != NULL && g_hash_table_contains(self->inputs, identity))
        return pf_fail(error,
                       "cannot write %s: it is an input of this job; choose another output folder",
                       target);
    if (g_file_test(target, G_FILE_TEST_IS_DIR))
        return pf_fail(error, "cannot write %s: it is a folder", target);
    return g_mkdir_with_parents(folder, 0777) == 0 ||
           pf_fail_errno(error, "create the folder", folder);
}

/* Leaves the reason for a failure in errno. */
static gboolean write_durably(const char *path, GBytes *content)
{
    size_t size = 0;
    const void *data = g_bytes_get_data(content, &size);

    g_unlink(path);
    FILE *file = fopen(path, "wbxe");
    if (file == NULL)
        return FALSE;

    gboolean is_written = (size == 0 || fwrite(data, size, 1, file) == 1) && fflush(file) == 0 &&
                          fsync(fileno(file)) == 0;
    int reason = errno;
    if (fclose(file) != 0 && is_written)
        return FALSE;
    errno = reason;
    return is_written;
}

gboolean pf_staging_add(PfStaging *self, const char *name, GBytes *content, GError **error)
{
    g_autofree char *target =
        g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(self->folder, name, NULL);
    g_autofree char *staged = staged_path(target);

    if (!check_target(self, target, error))
        return FALSE;
    g_mutex_lock(&self->mutex);
    g_ptr_array_add(self->targets, g_strdup(target));
    g_mutex_unlock(&self->mutex);
    return write_durably(staged, content) || pf_fail_errno(error, "write", target);
}

gboolean pf_staging_commit(PfStaging *self, GError **error)
{
    g_ptr_array_sort(self->targets, pf_compare_strings);
    for (; self->committed < self->targets->len; self->committed++) {
        const char *target = self->targets->pdata[self->committed];
        g_autofree char *staged = staged_path(target);

        if (g_rename(staged, target) != 0)
            return pf_fail_errno(error, "replace", target);
    }
    return TRUE;
}

const GPtrArray *pf_staging_targets(const PfStaging *self)
{
    return self->targets;
}
