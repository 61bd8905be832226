#include "cli/analyze.h"

#include "base/parallel.h"
#include "cli/analyze_charts.h"
#include "cli/analyze_groups.h"
#include "cli/terminal.h"
#include "formats/formats.h"
#include "io/staging.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct {
    PfAnalyzeOutput output;
    GPtrArray *logs, *gpus; /* PfSource */
    GPtrArray *sources;     /* both */
    PfTheme *theme;
    PfSceneCache *scenes; /* only if there is a picture to draw */
} Analysis;

static void clear_analysis(Analysis *self)
{
    g_clear_pointer(&self->scenes, pf_scene_cache_free);
    g_clear_pointer(&self->theme, pf_theme_free);
    g_clear_pointer(&self->logs, g_ptr_array_unref);
    g_clear_pointer(&self->gpus, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Analysis, clear_analysis)

static gboolean find_sources(Analysis *self, GError **error)
{
    const PfAnalyzeOptions *options = self->output.options;

    self->logs =
        pf_analyze_sources(options, options->log_groups, &pf_format_holoscan, "Group", error);
    if (self->logs == NULL)
        return FALSE;
    self->gpus = pf_analyze_sources(options, options->gpu_groups, &pf_format_gpu, "UGroup", error);
    if (self->gpus == NULL)
        return FALSE;
    self->sources = pf_arena_list(options->arena);
    g_ptr_array_extend(self->sources, self->logs, NULL, NULL);
    g_ptr_array_extend(self->sources, self->gpus, NULL, NULL);
    return TRUE;
}

/* Task 0 loads the fonts, and each of the others reads a source. */
static gboolean load(size_t index, gpointer data, GError **error)
{
    Analysis *self = data;
    const PfAnalyzeOptions *options = self->output.options;

    if (index > 0) {
        PfSource *source = self->sources->pdata[index - 1];
        const PfKind *kind = source->format->kind;

        return source->format->read(source, error) &&
               (kind->condense != NULL ? kind->condense : kind->analyse)(source, error);
    }
    if (options->cdf_file == NULL && options->paths_cdf_file == NULL)
        return TRUE;
    self->theme = pf_theme_new();
    self->scenes = pf_scene_cache_new(self->theme, error);
    return self->scenes != NULL;
}

static gboolean write_files(const Analysis *self, GError **error)
{
    const GArray *files = self->output.files;

    if (files->len == 0)
        return TRUE;

    g_autoptr(PfStaging) staging = pf_staging_new(".");
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < self->sources->len; i++) {
        const GPtrArray *inputs = ((const PfSource *)self->sources->pdata[i])->files;

        for (guint j = 0; j < inputs->len; j++)
            pf_staging_protect(staging, ((const PfFile *)inputs->pdata[j])->path);
    }
    /* Of two files with one name, the later wins. */
    for (guint i = files->len; i > 0; i--) {
        const PfAnalyzeFile *file = &g_array_index(files, PfAnalyzeFile, i - 1);

        if (g_hash_table_add(names, (gpointer)file->name) &&
            !pf_staging_add(staging, file->name, file->content, error))
            return FALSE;
    }
    return pf_staging_commit(staging, error);
}

static void print_warnings(const GPtrArray *sources)
{
    for (guint i = 0; i < sources->len; i++) {
        const PfSource *source = sources->pdata[i];

        for (guint j = 0; j < source->warnings->len; j++)
            pf_complain("warning: %s: %s", source->name, (const char *)source->warnings->pdata[j]);
    }
}

static gboolean analyze(const PfAnalyzeOptions *options, GString *text, GError **error)
{
    g_auto(Analysis) self = {
        .output = {.options = options,
                   .is_coloured = isatty(STDOUT_FILENO),
                   .text = text,
                   .files = pf_arena_array(options->arena, sizeof(PfAnalyzeFile))}};

    if (!find_sources(&self, error) || !pf_parallel_for(self.sources->len + 1, load, &self, error))
        return FALSE;
    print_warnings(self.sources);
    if (options->is_for_cdash)
        g_string_append(text, "CTEST_FULL_OUTPUT\n");
    pf_analyze_add_latencies(&self.output, self.logs);
    if (self.scenes != NULL && !pf_analyze_add_charts(&self.output, self.scenes, self.logs, error))
        return FALSE;
    pf_analyze_add_gpu_use(&self.output, self.gpus);
    if (options->summary_file != NULL)
        pf_analyze_add_file(&self.output, options->summary_file, pf_analyze_summary(self.logs));
    return write_files(&self, error);
}

/* As with analyze.py, a wrong command line exits 2 and any other failure 1. */
int pf_command_analyze(int argc, char **argv)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    PfAnalyzeOptions options = {0};

    if (!pf_analyze_options_parse(&options, arena, argc, argv, &error) ||
        !pf_analyze_check_picture(options.cdf_file, &error) ||
        !pf_analyze_check_picture(options.paths_cdf_file, &error))
        return pf_complain("%s; see perfolio analyze --help", error->message);
    if (options.wants_help) {
        fputs(pf_analyze_help, stdout);
        return EXIT_SUCCESS;
    }

    pf_parallel_set_threads(pf_parallel_default_threads());
    if (!analyze(&options, text, &error)) {
        pf_complain("%s", error->message);
        return EXIT_FAILURE;
    }
    fputs(text->str, stdout);
    return EXIT_SUCCESS;
}
