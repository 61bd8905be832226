#include "io/lock.h"

#include "base/error.h"
#include "io/wait.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define OPEN_FLAGS (O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK)

struct PfLock {
    int descriptor;
    char *warning;
};

/* NFS locks only a file that is open for writing. So whoever may write to the folder may write to
 * the lock, whatever the umask of the user who came first. */
static void share_like_folder(int descriptor, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    struct stat status;

    if (stat(folder, &status) != 0)
        return;

    mode_t mode = status.st_mode & 0666;
    if (fchown(descriptor, (uid_t)-1, status.st_gid) != 0)
        mode = (mode & ~S_IRWXG) | (mode & S_IRWXO) << 3;
    fchmod(descriptor, mode | S_IRUSR | S_IWUSR);
}

/* Returns: a descriptor, or -1 with the reason in errno. */
static int open_lock(const char *path)
{
    int descriptor = open(path, O_RDWR | O_CREAT | O_EXCL | OPEN_FLAGS, 0666);

    if (descriptor >= 0) {
        share_like_folder(descriptor, path);
        return descriptor;
    }
    if (errno != EEXIST)
        return -1;
    descriptor = open(path, O_RDWR | OPEN_FLAGS);
    /* On a local disk, reading is enough. */
    return descriptor < 0 && errno == EACCES ? open(path, O_RDONLY | OPEN_FLAGS) : descriptor;
}

PfLock *pf_lock_take(const char *path, const char *holder, GError **error)
{
    g_autoptr(PfLock) self = g_new0(PfLock, 1);
    PfWait wait = {.what = holder};

    self->descriptor = open_lock(path);
    if (self->descriptor < 0) {
        pf_fail_errno(error, "open", path);
        return NULL;
    }
    while (flock(self->descriptor, LOCK_EX | LOCK_NB) != 0) {
        if (errno != EWOULDBLOCK) {
            self->warning = g_strdup_printf("cannot lock %s: %s; nothing keeps out %s", path,
                                            g_strerror(errno), holder);
            break;
        }
        if (!pf_wait_a_moment(&wait, error))
            return NULL;
    }
    return g_steal_pointer(&self);
}

void pf_lock_free(PfLock *self)
{
    if (self->descriptor >= 0)
        close(self->descriptor);
    g_free(self->warning);
    g_free(self);
}

const char *pf_lock_warning(const PfLock *self)
{
    return self->warning;
}
