#include "cli/execute.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/words.h"
#include "cli/arguments.h"
#include "cli/mail.h"
#include "cli/terminal.h"
#include "report/kind.h"

#include <unistd.h>

#define MOST_THREADS 256

/* GCC and Clang each have their way to tell. */
#if defined(__SANITIZE_ADDRESS__) || g_macro__has_feature(address_sanitizer)
#define IS_CHECKED_FOR_LEAKS TRUE
#else
#define IS_CHECKED_FOR_LEAKS FALSE
#endif

void pf_run_options_clear(PfRunOptions *self)
{
    g_free(self->output);
    g_free(self->date);
    g_free(self->label);
}

gboolean pf_parse_run_options(PfRunOptions *self, int *argc, char ***argv, const GOptionEntry *own,
                              const char *operands, const char *summary, GError **error)
{
    /* FILENAME passes the bytes through, whatever the locale. */
    const GOptionEntry shared[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &self->output, "Write the report to DIR", "DIR"},
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &self->threads,
         "Use N threads (default: one for each processor, up to " G_STRINGIFY(
             PF_MOST_DEFAULT_THREADS) ")",
         "N"},
        {"quiet", 'q', 0, G_OPTION_ARG_NONE, &self->is_quiet, "Print no warnings and no progress",
         NULL},
        {"verbose", 'v', 0, G_OPTION_ARG_NONE, &self->is_verbose,
         "Also list the sources and the files written", NULL},
        {"date", 0, 0, G_OPTION_ARG_FILENAME, &self->date, "The report's date (default: today)",
         "YYYY-MM-DD"},
        {"label", 0, 0, G_OPTION_ARG_FILENAME, &self->label, "What was measured, such as a commit",
         "TEXT"},
    };
    g_autoptr(GArray) entries = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));

    g_array_append_vals(entries, shared, G_N_ELEMENTS(shared));
    for (const GOptionEntry *entry = own; entry->long_name != NULL; entry++)
        g_array_append_vals(entries, entry, 1);
    self->threads = (int)pf_parallel_default_threads();
    if (!pf_parse_arguments(argc, argv, (const GOptionEntry *)entries->data, operands, summary,
                            error))
        return FALSE;
    if (self->threads < 1 || self->threads > MOST_THREADS)
        return pf_fail(error, "-j: expected a number from 1 to %d", MOST_THREADS);
    if (self->is_quiet && self->is_verbose)
        return pf_fail(error, "-q and -v exclude each other");
    pf_parallel_set_threads(self->threads);
    return TRUE;
}

static gint64 input_bytes(const PfRun *run)
{
    gint64 total = 0;

    for (guint i = 0; i < run->sources->len; i++)
        total += pf_source_bytes(run->sources->pdata[i]);
    return total;
}

static void print_sources(const PfRun *run, const PfRunOptions *options)
{
    pf_print_troubles(run->sources, options->is_quiet);
    for (guint i = 0; options->is_verbose && i < run->sources->len; i++) {
        const PfSource *source = run->sources->pdata[i];

        if (source->failure == NULL)
            pf_say(stdout, "%s: %u %s file%s, %u measurements", source->name, source->files->len,
                   source->format->name, pf_plural(source->files->len), source->measurements->len);
    }
}

void pf_print_verdict(const PfRun *run)
{
    const PfBlock *verdict = run->report.document->verdict;
    g_autofree char *sentence = pf_text_plain(verdict->text);

    pf_say(stdout, "%s. %s", verdict->title, sentence);
}

void pf_print_written(const PfRun *run)
{
    const GPtrArray *written = run->staging != NULL ? pf_staging_targets(run->staging) : NULL;
    size_t picture_count = 0;

    for (guint i = 0; written != NULL && i < written->len; i++) {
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

void pf_last_run_end(PfLastRun *self)
{
    g_clear_pointer(&self->staging, pf_staging_free);
    if (IS_CHECKED_FOR_LEAKS)
        pf_run_free(self);
}

PfLastRun *pf_execute(PfJob *job, const PfRunOptions *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PfRun) run = pf_run_new(job, &error);
    if (run == NULL) {
        pf_complain("%s", error->message);
        return NULL;
    }

    g_autoptr(PfProgress) progress =
        !options->is_quiet && isatty(STDERR_FILENO) ? pf_progress_start(input_bytes(run)) : NULL;
    gboolean succeeded = pf_run_execute(run, &error);
    g_clear_pointer(&progress, pf_progress_free);

    print_sources(run, options);
    if (!succeeded) {
        pf_complain("%s", error->message);
        return NULL;
    }
    if (!options->is_quiet && run->staging != NULL && pf_staging_warning(run->staging) != NULL)
        pf_complain("warning: %s", pf_staging_warning(run->staging));
    pf_print_job_troubles(&run->report);
    return g_steal_pointer(&run);
}
