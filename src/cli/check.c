/* perfolio check JOB.ini */
#include "base/words.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "pipeline/run.h"
#include "report/kind.h"

static void list_files(const PfSource *source)
{
    pf_say(stdout, "%s: %s, %u file%s", source->name, source->format->name, source->files->len,
           pf_plural(source->files->len));
    for (guint i = 0; i < source->files->len; i++)
        pf_say(stdout, "  %s", ((const PfFile *)source->files->pdata[i])->path);
    for (guint i = 0; i < source->skipped->len; i++) {
        const PfSkippedFile *file = &g_array_index(source->skipped, PfSkippedFile, i);
        pf_say(stdout, "  (skipped) %s: %s", file->path, file->reason);
    }
}

int pf_command_check(int argc, char **argv)
{
    g_autofree char *date = NULL;
    const GOptionEntry entries[] = {
        {"date", 0, 0, G_OPTION_ARG_FILENAME, &date, "What ${date} stands for (default: today)",
         "YYYY-MM-DD"},
        {NULL},
    };
    g_autoptr(GError) error = NULL;

    if (!pf_parse_arguments(&argc, &argv, entries, "JOB.ini",
                            "Validates a job and lists the files that each source would read.",
                            &error))
        return pf_complain("%s; see perfolio check --help", error->message);
    if (argc != 2)
        return pf_complain("expected one job file; see perfolio check --help");

    g_autoptr(PfJob) job = pf_enter_job(argv[1], date, NULL, NULL, &error);
    g_autoptr(PfRun) run = job == NULL ? NULL : pf_run_new(job, &error);
    if (run == NULL)
        return pf_complain("%s", error->message);

    int status = PF_STATUS_OK;
    if (!pf_outputs_check_index(run->outputs, &error))
        status = pf_complain("%s", error->message);
    for (guint i = 0; i < run->sources->len; i++) {
        const PfSource *source = run->sources->pdata[i];

        if (source->failure != NULL)
            status = pf_complain("%s: %s", source->name, source->failure);
        else
            list_files(source);
    }
    return status;
}
