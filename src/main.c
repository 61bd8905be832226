#include "cli/analyze.h"
#include "cli/commands.h"
#include "cli/history.h"
#include "cli/terminal.h"

#include <errno.h>
#include <string.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
} commands[] = {
    {"analyze", pf_command_analyze},
    {"check", pf_command_check},
    {"history", pf_command_history},
    {"init", pf_command_init},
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
    return pf_command_report(argc, argv);
}

/* GLib would convert its help text to the locale's character set. */
static void print_as_is(const char *text)
{
    fputs(text, stdout);
}

/* setlocale is never called, so numbers, dates and sort orders are the same everywhere. */
int main(int argc, char **argv)
{
    g_set_print_handler(print_as_is);

    int status = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout))
        return pf_complain("cannot write to standard output: %s", g_strerror(errno));
    return status;
}
