/* perfolio JOB.ini */
#include "base/parallel.h"
#include "base/words.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/mail.h"
#include "cli/terminal.h"
#include "pipeline/run.h"
#include "report/kind.h"

#include <unistd.h>

#define MOST_THREADS 256

static const char summary[] =
    "Turns profiler output into an HTML and PDF performance report.\n"
    "\n"
    "Other commands:\n"
    "  perfolio init PATH...     print a job file for the data at these paths\n"
    "  perfolio check JOB.ini    validate a job and list the files that it would read\n"
    "  perfolio analyze ...      the flags, text and files of Holoscan's analyze.py\n"
    "  perfolio history ...      list, import, export or edit a history database\n"
    "\n"
    "Exit status: 0 all is well, 1 a regression or broken limit, 2 an error.";

typedef struct {
    char *output;
    char *date;
    char *label;
    int threads;
    gboolean skips_recording;
    gboolean is_quiet;
    gboolean is_verbose;
    gboolean wants_version;
} Options;

static void clear_options(Options *options)
{
    g_free(options->output);
    g_free(options->date);
    g_free(options->label);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, clear_options)

static gboolean parse_options(Options *options, int *argc, char ***argv, GError **error)
{
    /* FILENAME passes the bytes through, whatever the locale. */
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output,
         "Write to DIR, not the job's output folder", "DIR"},
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &options->threads,
         "Use N threads (default: one for each processor)", "N"},
        {"quiet", 'q', 0, G_OPTION_ARG_NONE, &options->is_quiet,
         "Print only errors and regressions", NULL},
        {"verbose", 'v', 0, G_OPTION_ARG_NONE, &options->is_verbose,
         "Also list the sources and the files written", NULL},
        {"date", 0, 0, G_OPTION_ARG_FILENAME, &options->date, "The report's date (default: today)",
         "YYYY-MM-DD"},
        {"label", 0, 0, G_OPTION_ARG_FILENAME, &options->label,
         "What was measured, such as a commit", "TEXT"},
        {"no-record", 0, 0, G_OPTION_ARG_NONE, &options->skips_recording,
         "Judge against the history, and leave it as it is", NULL},
        {"version", 0, 0, G_OPTION_ARG_NONE, &options->wants_version, "Print the version", NULL},
        {NULL},
    };

    options->threads = (int)MIN(g_get_num_processors(), MOST_THREADS);
    return pf_parse_arguments(argc, argv, entries, "JOB.ini", summary, error);
}

static gint64 input_bytes(const PfRun *run)
{
    gint64 total = 0;

    for (guint i = 0; i < run->sources->len; i++)
        total += pf_source_bytes(run->sources->pdata[i]);
    return total;
}

static void print_sources(const PfRun *run, const Options *options)
{
    pf_print_troubles(run->sources, options->is_quiet);
    for (guint i = 0; options->is_verbose && i < run->sources->len; i++) {
        const PfSource *source = run->sources->pdata[i];

        if (source->failure == NULL)
            pf_say(stdout, "%s: %u %s file%s, %u measurements", source->name, source->files->len,
                   source->format->name, pf_plural(source->files->len), source->measurements->len);
    }
}

static void print_outcome(const PfRun *run)
{
    const PfBlock *verdict = run->report.document->verdict;
    const GPtrArray *written = pf_staging_targets(run->staging);
    g_autofree char *sentence = pf_text_plain(verdict->text);
    size_t picture_count = 0;

    pf_say(stdout, "%s. %s", verdict->title, sentence);
    for (guint i = 0; i < written->len; i++) {
        g_autofree char *path = g_canonicalize_filename(written->pdata[i], NULL);
        g_autofree char *name = g_path_get_basename(path);

        if (g_str_has_suffix(name, ".png"))
            picture_count++;
        else if (name[0] != '.')
            pf_say(stdout, "Wrote %s", path);
    }
    if (picture_count > 0)
        pf_say(stdout, "Wrote %zu picture%s in charts/", picture_count, pf_plural(picture_count));
}

static int run_job(const char *path, const Options *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PfJob) job =
        pf_enter_job(path, options->date, options->label, options->output, &error);
    if (job != NULL)
        job->skips_recording = options->skips_recording;

    g_autoptr(PfRun) run = job == NULL ? NULL : pf_run_new(job, &error);
    if (run == NULL)
        return pf_complain("%s", error->message);

    g_autoptr(PfProgress) progress =
        !options->is_quiet && isatty(STDERR_FILENO) ? pf_progress_start(input_bytes(run)) : NULL;
    gboolean succeeded = pf_run_execute(run, &error);
    g_clear_pointer(&progress, pf_progress_free);

    print_sources(run, options);
    if (!succeeded)
        return pf_complain("%s", error->message);
    if (!options->is_quiet && pf_staging_warning(run->staging) != NULL)
        pf_complain("warning: %s", pf_staging_warning(run->staging));
    pf_print_job_troubles(&run->report);
    pf_print_findings(&run->report);
    fputs(run->printed->str, stdout);
    if (options->is_verbose || (!options->is_quiet && isatty(STDOUT_FILENO)))
        print_outcome(run);
    return (int)run->report.status;
}

int pf_command_report(int argc, char **argv)
{
    g_auto(Options) options = {0};
    g_autoptr(GError) error = NULL;

    if (!parse_options(&options, &argc, &argv, &error))
        return pf_complain("%s; see perfolio --help", error->message);
    if (options.wants_version) {
        pf_say(stdout, "%s", PACKAGE_STRING);
        return PF_STATUS_OK;
    }
    if (argc != 2)
        return pf_complain("expected one job file; see perfolio --help");
    if (options.threads < 1 || options.threads > MOST_THREADS)
        return pf_complain("-j: expected a number from 1 to %d", MOST_THREADS);
    if (options.is_quiet && options.is_verbose)
        return pf_complain("-q and -v exclude each other");

    pf_parallel_set_threads(options.threads);
    return run_job(argv[1], &options);
}
