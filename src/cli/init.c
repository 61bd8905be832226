/* perfolio init PATH... */
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "io/files.h"
#include "pipeline/starter_job.h"
#include "report/report.h"

int pf_command_init(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;

    if (!pf_parse_arguments(
            &argc, &argv, NULL, "PATH...",
            "Recognises the data at the paths by its content, and prints a job file for it.",
            &error))
        return pf_complain("%s; see perfolio init --help", error->message);
    if (argc < 2)
        return pf_complain("expected a file or folder; see perfolio init --help");

    if (pf_has_url((const char *const *)argv + 1))
        return pf_complain(
            "init takes files and folders; a Spot database goes in a source's \"url\"");

    g_autofree char *job = pf_starter_job((const char *const *)argv + 1, &error);
    if (job == NULL)
        return pf_complain("%s", error->message);
    fputs(job, stdout);
    return PF_STATUS_OK;
}
