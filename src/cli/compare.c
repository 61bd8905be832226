/* perfolio compare OLD NEW */
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/execute.h"
#include "cli/terminal.h"
#include "cli/text_table.h"
#include "output/wiki/wiki.h"
#include "pipeline/quick_job.h"
#include "verdict/comparison_table.h"

/* Of the checks that found nothing, unless -v asks for all. */
#define MOST_CALM_ROWS 30

static const char summary[] =
    "Prints what changed from OLD to NEW, each a file or a folder of runs, worst first.\n"
    "It writes nothing unless it gets -o.\n"
    "\n"
    "Exit status: 0 nothing is worse, 1 a regression or missing data, 2 an error.";

static void print_markdown(const PfReport *report, PfTable *table)
{
    const PfBlock *verdict = report->document->verdict;
    PfBlock *group = pf_add_group(report->document->summary, NULL);

    pf_add_note(group, verdict->colour, verdict->title, verdict->text);
    if (table->rows->len > 0)
        pf_add_table(group, table);

    g_autofree char *markdown = pf_wiki_render_block(group, &pf_markdown);
    fputs(markdown, stdout);
}

static void print_text(const PfRun *run, const PfTable *table)
{
    pf_print_table(table);
    if (table->caption != NULL) {
        g_autofree char *caption = pf_text_plain(table->caption);

        pf_say(stdout, "%s -v shows all.", g_strstrip(caption));
    }
    if (table->rows->len > 0)
        putchar('\n');
    pf_print_verdict(run);
    pf_print_written(run);
}

int pf_command_compare(int argc, char **argv)
{
    g_auto(PfRunOptions) options = {0};
    g_auto(GStrv) keys = NULL;
    g_autofree char *threshold = NULL;
    gboolean wants_markdown = FALSE;
    g_autoptr(GError) error = NULL;
    const GOptionEntry entries[] = {
        {"threshold", 0, 0, G_OPTION_ARG_FILENAME, &threshold,
         "The smallest change that counts (default: 3%)", "PERCENT"},
        {"markdown", 0, 0, G_OPTION_ARG_NONE, &wants_markdown,
         "Print the table for a merge request", NULL},
        {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &keys,
         "Give every source a key of a job file, such as format=coz", "KEY=VALUE"},
        {NULL},
    };

    if (!pf_parse_run_options(&options, &argc, &argv, entries, "OLD NEW", summary, &error))
        return pf_complain("%s; see perfolio compare --help", error->message);
    if (argc != 3)
        return pf_complain("expected two files or folders; see perfolio compare --help");

    g_autoptr(PfArena) arena = pf_arena_new();
    PfQuickOptions quick = {.threshold = threshold, .keys = (const char *const *)keys};
    if (!pf_read_job_options(&quick.job, arena, options.date, options.label, options.output,
                             &error))
        return pf_complain("%s", error->message);

    g_autoptr(PfJob) job = pf_comparison_job(argv[1], argv[2], &quick, &error);
    if (job == NULL)
        return pf_complain("%s", error->message);

    g_autoptr(PfLastRun) run = pf_execute(job, &options);
    if (run == NULL)
        return PF_STATUS_ERROR;

    size_t runs_needed = pf_runs_to_settle(&run->report);
    if (runs_needed > 0)
        pf_text_append(run->report.document->verdict->text,
                       " %zu runs a side would settle what is unproven.", runs_needed);

    PfTable *table =
        pf_comparison_table(&run->report, options.is_verbose ? G_MAXSIZE : MOST_CALM_ROWS);
    if (wants_markdown)
        print_markdown(&run->report, table);
    else
        print_text(run, table);
    return (int)run->report.status;
}
