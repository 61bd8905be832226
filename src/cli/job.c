/* perfolio JOB.ini */
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/execute.h"
#include "cli/mail.h"
#include "cli/terminal.h"

#include <unistd.h>

static const char summary[] =
    "Turns benchmark results and profiles into a verdict, and an HTML and PDF report.\n"
    "\n"
    "Other commands:\n"
    "  perfolio report PATH...   write the report of the data at these paths\n"
    "  perfolio compare OLD NEW  print what changed between two sets of results\n"
    "  perfolio init PATH...     print a job file for the data at these paths\n"
    "  perfolio check JOB.ini    validate a job and list the files that it would read\n"
    "  perfolio history ...      list, import, export or edit a history database\n"
    "  perfolio analyze ...      the flags, text and files of Holoscan's analyze.py\n"
    "\n"
    "Exit status: 0 all is well, 1 a regression or broken limit, 2 an error.";

int pf_command_job(int argc, char **argv)
{
    g_auto(PfRunOptions) options = {0};
    g_autoptr(GError) error = NULL;
    gboolean skips_recording = FALSE;
    gboolean wants_version = FALSE;
    const GOptionEntry entries[] = {
        {"no-record", 0, 0, G_OPTION_ARG_NONE, &skips_recording,
         "Judge against the history, and leave it as it is", NULL},
        {"version", 0, 0, G_OPTION_ARG_NONE, &wants_version, "Print the version", NULL},
        {NULL},
    };

    if (!pf_parse_run_options(&options, &argc, &argv, entries, "JOB.ini", summary, &error))
        return pf_complain("%s; see perfolio --help", error->message);
    if (wants_version) {
        pf_say(stdout, "%s", PACKAGE_STRING);
        return PF_STATUS_OK;
    }
    if (argc != 2)
        return pf_complain(
            "expected one job file, or `report` and paths to data; see perfolio --help");

    g_autoptr(PfJob) job =
        pf_enter_job(argv[1], options.date, options.label, options.output, &error);
    if (job == NULL)
        return pf_complain("%s", error->message);
    job->skips_recording = skips_recording;

    g_autoptr(PfLastRun) run = pf_execute(job, &options);
    if (run == NULL)
        return PF_STATUS_ERROR;
    pf_print_findings(&run->report);
    fputs(run->printed->str, stdout);
    if (options.is_verbose || (!options.is_quiet && isatty(STDOUT_FILENO))) {
        pf_print_verdict(run);
        pf_print_written(run);
    }
    return (int)run->report.status;
}
