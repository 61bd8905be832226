/* perfolio report PATH... */
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/execute.h"
#include "cli/mail.h"
#include "cli/terminal.h"
#include "pipeline/quick_job.h"

#define DEFAULT_OUTPUT "report"

int pf_command_report(int argc, char **argv)
{
    g_auto(PfRunOptions) options = {0};
    g_auto(GStrv) keys = NULL;
    g_autoptr(GError) error = NULL;
    const GOptionEntry entries[] = {
        {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &keys,
         "Give every source a key of a job file, such as format=coz", "KEY=VALUE"},
        {NULL},
    };

    if (!pf_parse_run_options(
            &options, &argc, &argv, entries, "PATH...",
            "Writes the report of whatever it recognises at the paths, to " DEFAULT_OUTPUT "/.",
            &error))
        return pf_complain("%s; see perfolio report --help", error->message);
    if (argc < 2)
        return pf_complain("expected a file or folder; see perfolio report --help");

    g_autoptr(PfArena) arena = pf_arena_new();
    PfQuickOptions quick = {.keys = (const char *const *)keys};
    if (!pf_read_job_options(&quick.job, arena, options.date, options.label,
                             options.output != NULL ? options.output : DEFAULT_OUTPUT, &error))
        return pf_complain("%s", error->message);

    g_autoptr(PfJob) job = pf_report_job((const char *const *)argv + 1, &quick, &error);
    if (job == NULL)
        return pf_complain("%s", error->message);

    g_autoptr(PfLastRun) run = pf_execute(job, &options);
    if (run == NULL)
        return PF_STATUS_ERROR;
    pf_print_findings(&run->report);
    if (!options.is_quiet)
        pf_print_written(run);
    return (int)run->report.status;
}
