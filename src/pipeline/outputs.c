#include "pipeline/outputs.h"

#include "base/parallel.h"
#include "output/ctest.h"
#include "output/html/html.h"
#include "output/html/index.h"
#include "output/junit.h"
#include "output/measurements_csv.h"
#include "output/pdf/pdf.h"
#include "output/summary_json.h"
#include "output/wiki/wiki.h"
#include "pipeline/branding.h"
#include "pipeline/chart_files.h"

#define NAME_PATTERN "^[a-z0-9][a-z0-9-]{0,59}$"

typedef enum {
    HTML,
    PDF,
    CSV,
    JSON,
    PNG,
    MARKDOWN,
    MEDIAWIKI,
    CONFLUENCE,
    JUNIT,
    CTEST,
    OUTPUT_COUNT,
} OutputId;

struct PfOutputs {
    const PfJob *job;
    gboolean wants[OUTPUT_COUNT];
    PfBranding *branding;
    PfSceneCache *scenes;
    const PfReport *report;
    PfImages *images;
    PfStaging *staging;
};

typedef struct {
    const char *file; /* (nullable): with @render or @stream, unless it is not one file */
    GBytes *(*render)(const PfOutputs *outputs, GError **error);
    PfWriter stream; /* of the report */
    gboolean draws;
    gboolean needs_pictures;
} Output;

static GBytes *render_html(const PfOutputs *self, G_GNUC_UNUSED GError **error)
{
    return pf_html_render(self->report->document, self->scenes, self->branding->skeleton);
}

static GBytes *render_pdf(const PfOutputs *self, GError **error)
{
    PfPaper paper = pf_settings_choice(self->job->report, "paper");

    return pf_pdf_render(self->report->document, self->scenes, paper, self->job->created, error);
}

static GBytes *render_json(const PfOutputs *self, G_GNUC_UNUSED GError **error)
{
    return pf_summary_json_render(self->report);
}

static GBytes *render_markdown(const PfOutputs *self, G_GNUC_UNUSED GError **error)
{
    return pf_wiki_render(self->report->document, self->images, &pf_markdown);
}

static GBytes *render_mediawiki(const PfOutputs *self, G_GNUC_UNUSED GError **error)
{
    return pf_wiki_render(self->report->document, self->images, &pf_mediawiki);
}

static GBytes *render_confluence(const PfOutputs *self, G_GNUC_UNUSED GError **error)
{
    return pf_wiki_render(self->report->document, self->images, &pf_confluence);
}

static GBytes *render_junit(const PfOutputs *self, G_GNUC_UNUSED GError **error)
{
    return pf_junit_render(self->report);
}

static const Output outputs[OUTPUT_COUNT] = {
    [HTML] = {"report.html", render_html, .draws = TRUE},
    [PDF] = {"report.pdf", render_pdf, .draws = TRUE},
    [CSV] = {"measurements.csv", .stream = pf_measurements_csv_write},
    [JSON] = {"summary.json", render_json},
    [PNG] = {.needs_pictures = TRUE},
    [MARKDOWN] = {"report.md", render_markdown, .needs_pictures = TRUE},
    [MEDIAWIKI] = {"report.wiki", render_mediawiki, .needs_pictures = TRUE},
    [CONFLUENCE] = {"report.confluence.xml", render_confluence, .needs_pictures = TRUE},
    [JUNIT] = {"junit.xml", render_junit},
    [CTEST] = {.needs_pictures = TRUE},
};

static const char *const output_names[OUTPUT_COUNT + 1] = {
    [HTML] = "html",
    [PDF] = "pdf",
    [CSV] = "csv",
    [JSON] = "json",
    [PNG] = "png",
    [MARKDOWN] = "markdown",
    [MEDIAWIKI] = "mediawiki",
    [CONFLUENCE] = "confluence",
    [JUNIT] = "junit",
    [CTEST] = "ctest",
};

/* The PDF takes longest, unless the CSV file is huge. What does not draw comes next, since the
 * others would make the PDF wait for the typesetter. */
static const OutputId starting_order[OUTPUT_COUNT] = {
    PDF, CSV, JSON, JUNIT, HTML, PNG, MARKDOWN, MEDIAWIKI, CONFLUENCE, CTEST,
};

static const char *const papers[] = {[PF_PAPER_A4] = "a4", [PF_PAPER_LETTER] = "letter", NULL};

const PfKey pf_output_keys[] = {
    {"outputs", PF_KEY_CHOICES, "html pdf csv json", "what to write", output_names},
    {"paper", PF_KEY_CHOICE, "a4", "the PDF's paper size", papers},
    {"name", PF_KEY_TEXT, NULL, "what the names of the pictures start with"},
    {"index", PF_KEY_TEXT, NULL, "a page that lists this report among earlier ones"},
    {"template", PF_KEY_TEXT, NULL, "an HTML file to use as the page's skeleton"},
    {"theme", PF_KEY_TEXT, NULL, "an INI file of colours, font and logo"},
    {NULL},
};

static gboolean check_name(const PfSettings *report, GError **error)
{
    const char *name = pf_settings_text(report, "name");

    return name == NULL || g_regex_match_simple(NAME_PATTERN, name, G_REGEX_DOLLAR_ENDONLY, 0) ||
           pf_settings_fail(report, "name", error,
                            "name: expected up to 60 lower-case letters, digits and hyphens");
}

static PfIndex *read_index(const PfSettings *report, GError **error)
{
    g_autoptr(GError) failure = NULL;
    PfIndex *index = pf_index_read(pf_settings_text(report, "index"), &failure);

    if (index == NULL)
        pf_settings_fail(report, "index", error, "index: %s", failure->message);
    return index;
}

static gboolean check_index(const PfOutputs *self, GError **error)
{
    const PfSettings *report = self->job->report;

    return !pf_settings_has(report, "index") || self->wants[HTML] || self->wants[PDF] ||
           pf_settings_fail(report, "index", error,
                            "index: there is nothing to link to; add html or pdf to outputs");
}

gboolean pf_outputs_check_index(const PfOutputs *self, GError **error)
{
    if (!pf_settings_has(self->job->report, "index"))
        return TRUE;

    g_autoptr(PfIndex) index = read_index(self->job->report, error);
    return index != NULL;
}

PfOutputs *pf_outputs_new(const PfJob *job, GError **error)
{
    g_autoptr(PfOutputs) self = g_new0(PfOutputs, 1);
    g_auto(GStrv) names = g_strsplit(pf_settings_text(job->report, "outputs"), " ", -1);

    self->job = job;
    for (OutputId id = 0; id < OUTPUT_COUNT; id++)
        self->wants[id] = g_strv_contains((const char *const *)names, output_names[id]);
    self->wants[PDF] = self->wants[PDF] || self->wants[CTEST];
    if (!check_name(job->report, error) || !check_index(self, error))
        return NULL;
    self->branding = pf_branding_new(job->report, error);
    return self->branding == NULL ? NULL : g_steal_pointer(&self);
}

void pf_outputs_free(PfOutputs *self)
{
    g_clear_pointer(&self->images, pf_images_free);
    g_clear_pointer(&self->scenes, pf_scene_cache_free);
    g_clear_pointer(&self->branding, pf_branding_free);
    g_free(self);
}

gboolean pf_outputs_prepare(PfOutputs *self, GError **error)
{
    for (OutputId id = 0; id < OUTPUT_COUNT; id++) {
        if (self->wants[id] && (outputs[id].draws || outputs[id].needs_pictures)) {
            self->scenes = pf_scene_cache_new(self->branding->theme, error);
            return self->scenes != NULL;
        }
    }
    return TRUE;
}

/* `png` is every chart; other outputs bring those that they show. */
static gboolean write_pictures(const PfOutputs *self, GError **error)
{
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    gboolean are_needed = FALSE;

    for (OutputId id = 0; id < OUTPUT_COUNT; id++)
        are_needed = are_needed || (self->wants[id] && outputs[id].needs_pictures);
    for (guint i = 0; are_needed && i < self->images->list->len; i++) {
        PfImage *image = self->images->list->pdata[i];

        if (image->is_printed || self->wants[PNG])
            g_ptr_array_add(list, image);
    }
    return pf_chart_files_stage(self->job, list, self->scenes, self->staging, error);
}

static gboolean write_output(size_t index, gpointer data, GError **error)
{
    const PfOutputs *self = data;
    OutputId id = starting_order[index];

    if (id == PNG)
        return write_pictures(self, error);
    if (!self->wants[id] || outputs[id].file == NULL)
        return TRUE;
    if (outputs[id].stream != NULL)
        return pf_staging_stream(self->staging, outputs[id].file, outputs[id].stream, self->report,
                                 error);

    g_autoptr(GBytes) content = outputs[id].render(self, error);
    return content != NULL && pf_staging_add(self->staging, outputs[id].file, content, error);
}

static const char *file_if_wanted(const PfOutputs *self, OutputId id)
{
    return self->wants[id] ? outputs[id].file : NULL;
}

gboolean pf_outputs_write_index(const PfOutputs *self, GError **error)
{
    const char *path = pf_settings_text(self->job->report, "index");
    if (path == NULL)
        return TRUE;

    g_autoptr(PfStaging) staging = pf_staging_open_file(path, error);
    if (staging == NULL)
        return FALSE;

    g_autoptr(PfIndex) index = read_index(self->job->report, error);
    if (index == NULL)
        return FALSE;

    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *way = pf_way_between(folder, self->job->output);
    PfIndexEntry entry = {self->report->document, way, file_if_wanted(self, HTML),
                          file_if_wanted(self, PDF)};
    g_autoptr(GBytes) page = pf_index_render(index, &entry, self->branding->theme);
    return pf_staging_add(staging, name, page, error) && pf_staging_commit(staging, error);
}

gboolean pf_outputs_write(PfOutputs *self, const PfReport *report, PfStaging *staging,
                          GString *printed, GError **error)
{
    g_autofree char *prefix = pf_chart_files_prefix(self->job);

    self->report = report;
    self->staging = staging;
    self->images = pf_images_new(report->document, prefix);
    pf_branding_protect(self->branding, staging);
    if (!pf_parallel_for(OUTPUT_COUNT, write_output, self, error))
        return FALSE;
    if (self->wants[CTEST]) {
        g_autofree char *folder = pf_absolute_folder(self->job->output);

        pf_ctest_print(printed, report, self->images, folder, outputs[PDF].file);
    }
    return TRUE;
}
