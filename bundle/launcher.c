/* The bundle's bin/perfolio. It is linked statically, and starts the program under the bundle's own
 * dynamic loader, so it needs nothing of the system but its kernel: no shell, and no /proc. */
#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

#define STATUS_ERROR 2

static void fail(const char *path)
{
    fprintf(stderr, "perfolio: cannot start %s: %s; keep the unpacked folder whole\n", path,
            strerror(errno));
    exit(STATUS_ERROR);
}

typedef struct {
    char text[PATH_MAX];
} Path;

static Path join(const char *folder, const char *name)
{
    Path path;

    if (snprintf(path.text, sizeof path.text, "%s/%s", folder, name) >= (int)sizeof path.text) {
        errno = ENAMETOOLONG;
        fail(folder);
    }
    return path;
}

/* Fontconfig complains on every run unless it can keep a cache somewhere. */
static void find_cache(const char *root)
{
    const char *home = getenv("HOME");

    if (home == NULL || access(home, W_OK) != 0)
        setenv("XDG_CACHE_HOME", join(root, "cache").text, 0);
}

int main(int argc, char **argv)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): getauxval returns every value as a number. */
    const char *called = (const char *)getauxval(AT_EXECFN);
    Path launcher;

    if (realpath(called, launcher.text) == NULL)
        fail(called);

    const char *root = dirname(dirname(launcher.text));
    setenv("FONTCONFIG_FILE", join(root, "share/fonts/fonts.conf").text, 1);
    setenv("MARIADB_PLUGIN_DIR", join(root, "lib/mariadb").text, 1);
    find_cache(root);
    /* What a site preloads was built for the system's C library. */
    unsetenv("LD_PRELOAD");

    /* The loader fills in $ORIGIN itself, so the folder's name may hold a colon. */
    Path loader = join(root, "lib/ld.so");
    Path program = join(root, "libexec/perfolio");
    char *start[] = {loader.text, "--inhibit-cache", "--library-path", "$ORIGIN/../lib",
                     program.text};
    size_t start_count = sizeof start / sizeof *start;
    char **arguments = calloc(start_count + argc, sizeof *arguments);

    if (arguments != NULL) {
        memcpy(arguments, start, sizeof start);
        memcpy(arguments + start_count, argv + 1, argc * sizeof *argv);
        execv(loader.text, arguments);
    }
    fail(loader.text);
}
