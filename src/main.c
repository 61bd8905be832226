#include "cli/analyze.h"
#include "cli/commands.h"
#include "cli/history.h"
#include "cli/terminal.h"
#include "io/wait.h"
#include "report/report.h"

#include <errno.h>
#include <fcntl.h>
#include <libxml/parser.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
} commands[] = {
    {"analyze", pf_command_analyze}, {"check", pf_command_check}, {"compare", pf_command_compare},
    {"history", pf_command_history}, {"init", pf_command_init},   {"report", pf_command_report},
};

static int dispatch(int argc, char **argv)
{
    for (size_t i = 0; argc > 1 && i < G_N_ELEMENTS(commands); i++) {
        if (strcmp(argv[1], commands[i].name) == 0) {
            g_autofree char *program = g_strconcat("perfolio ", commands[i].name, NULL);

            g_set_prgname(program);
            return commands[i].run(argc - 1, argv + 1);
        }
    }
    return pf_command_job(argc, argv);
}

/* GLib would convert its help text to the locale's character set. */
static void print_as_is(const char *text)
{
    fputs(text, stdout);
}

/* A closed standard stream would lend its number to the next file that is opened, and messages
 * would land in that file. Writing to these stand-ins fails, as it would have. */
static void occupy_closed_streams(void)
{
    int descriptor = open("/dev/null", O_RDONLY);

    while (descriptor >= 0 && descriptor <= STDERR_FILENO)
        descriptor = open("/dev/null", O_RDONLY);
    if (descriptor >= 0)
        close(descriptor);
}

/* GLib gives up when it gets no memory or no thread. This allocates nothing. */
static void exit_exhausted(G_GNUC_UNUSED const char *domain, G_GNUC_UNUSED GLogLevelFlags level,
                           const char *message, G_GNUC_UNUSED gpointer data)
{
    fprintf(stderr, "perfolio: out of memory or threads: %s\n", message);
    _exit(PF_STATUS_ERROR);
}

static void announce_wait(const char *message)
{
    pf_complain("%s", message);
}

static gboolean configure_waits(void)
{
    const char *setting = g_getenv("PERFOLIO_WAIT");
    gint64 seconds = PF_WAIT_DEFAULT_SECONDS;

    if (setting != NULL && *setting != '\0' &&
        !g_ascii_string_to_signed(setting, 10, 0, G_MAXINT, &seconds, NULL))
        return FALSE;
    pf_wait_configure(announce_wait, seconds * G_TIME_SPAN_SECOND);
    return TRUE;
}

/* setlocale is never called, so numbers, dates and sort orders are the same everywhere. */
int main(int argc, char **argv)
{
    occupy_closed_streams();
    /* A write past `ulimit -f` then fails as on a full disk, with a message. */
    signal(SIGXFSZ, SIG_IGN);
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, exit_exhausted, NULL);
    g_set_print_handler(print_as_is);
    /* Left to set itself up at its first use, libxml2 crashes if two threads get there at once. */
    xmlInitParser();
    if (!configure_waits())
        return pf_complain("PERFOLIO_WAIT: expected a whole number of seconds");

    int status = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout))
        return pf_complain("cannot write to standard output: %s", g_strerror(errno));
    return status;
}
