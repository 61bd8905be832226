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
#include "pipeline/compose.h"
#include "pipeline/ticket_files.h"

#define NAME_PATTERN "^[a-z0-9][a-z0-9-]{0,59}$"

struct PfOutputs {
    const PfJob *job;
    GStrv wanted;
    PfBranding *branding;
    PfSceneCache *scenes;
    PfReport *report;
    PfImages *images;
    PfStaging *staging;
    GPtrArray *tickets; /* PfDocument */
};

typedef struct {
    const char *name;
    const char *file; /* (nullable): with @render or @stream, if it is one file */
    GBytes *(*render)(const PfOutputs *outputs, GError **error);
    PfWriter stream; /* of the report's sources; it runs while the document is composed */
    /* For a folder of files. It runs even if the output is not wanted, as others may need it. */
    gboolean (*stage)(const PfOutputs *outputs, GError **error);
    const char *includes; /* (nullable): another output that it needs */
    gboolean draws;
    gboolean needs_pictures;
    const char *help; /* for the manual */
} Output;

static gboolean wants(const PfOutputs *self, const char *name);
static const char *file_if_wanted(const PfOutputs *self, const char *name);
static gboolean write_pictures(const PfOutputs *self, GError **error);

/* Returns: (transfer full) (nullable): the index's path from the output folder. */
static char *way_to_index(const PfJob *job)
{
    const char *path = pf_settings_text(job->report, "index");
    if (path == NULL)
        return NULL;

    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *way = pf_way_between(job->output, folder);
    return g_build_filename(way, name, NULL);
}

static GBytes *render_html(const PfOutputs *self, G_GNUC_UNUSED GError **error)
{
    g_autofree char *index = way_to_index(self->job);
    PfRelatedFiles files = {
        .pdf = file_if_wanted(self, "pdf"), .csv = file_if_wanted(self, "csv"), .index = index};

    return pf_html_render(self->report->document, self->scenes, self->branding->skeleton, files);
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

static gboolean write_tickets(const PfOutputs *self, GError **error)
{
    return !wants(self, "tickets") || pf_ticket_files_stage(self->job, self->report, self->scenes,
                                                            self->tickets, self->staging, error);
}

/* In the order in which they start. The PDF takes longest. What does not draw comes next, since
 * the others would make the PDF wait for the typesetter. */
/* clang-format off */
#define EACH_OUTPUT(ROW)                                                                           \
    ROW("pdf", "report.pdf", render_pdf, .draws = TRUE,                                            \
        .help = "the report, for tickets and print")                                               \
    ROW("csv", "measurements.csv", .stream = pf_measurements_csv_write,                            \
        .help = "every figure")                                                                    \
    ROW("json", "summary.json", render_json,                                                       \
        .help = "the status and the findings, for scripts")                                        \
    ROW("junit", "junit.xml", render_junit,                                                        \
        .help = "a test case for each check")                                                      \
    ROW("html", "report.html", render_html, .draws = TRUE,                                         \
        .help = "the report, as one page that makes no request")                                   \
    ROW("tickets", .stage = write_tickets, .draws = TRUE,                                          \
        .help = "a short PDF and a text for each finding, in `tickets/`")                          \
    ROW("png", .stage = write_pictures, .needs_pictures = TRUE,                                    \
        .help = "a picture of each chart, in `charts/`")                                           \
    ROW("markdown", "report.md", render_markdown, .needs_pictures = TRUE,                          \
        .help = "the report for GitHub and GitLab, with its pictures")                             \
    ROW("mediawiki", "report.wiki", render_mediawiki, .needs_pictures = TRUE,                      \
        .help = "the report for MediaWiki, with its pictures")                                     \
    ROW("confluence", "report.confluence.xml", render_confluence, .needs_pictures = TRUE,          \
        .help = "the report for Confluence, with its pictures")                                    \
    ROW("ctest", .includes = "pdf", .needs_pictures = TRUE,                                        \
        .help = "CTest measurements on standard output, the PDF and the pictures")
/* clang-format on */

#define AS_OUTPUT(...) {__VA_ARGS__},
#define AS_NAME(name, ...) name,
static const Output outputs[] = {EACH_OUTPUT(AS_OUTPUT)};
static const char *const output_names[] = {EACH_OUTPUT(AS_NAME) NULL};

PfOutputHelp pf_output_help(size_t index)
{
    if (index >= G_N_ELEMENTS(outputs))
        return (PfOutputHelp){.name = NULL};

    const Output *output = &outputs[index];
    return (PfOutputHelp){.name = output->name, .file = output->file, .help = output->help};
}

static gboolean wants(const PfOutputs *self, const char *name)
{
    const char *const *wanted = (const char *const *)self->wanted;

    for (size_t i = 0; i < G_N_ELEMENTS(outputs); i++) {
        if (g_strcmp0(outputs[i].includes, name) == 0 && g_strv_contains(wanted, outputs[i].name))
            return TRUE;
    }
    return g_strv_contains(wanted, name);
}

static const char *const papers[] = {[PF_PAPER_A4] = "a4", [PF_PAPER_LETTER] = "letter", NULL};

const PfKey pf_output_keys[] = {
    {"outputs", PF_KEY_CHOICES, "html pdf csv json", "what to write, separated by spaces",
     output_names},
    {"paper", PF_KEY_CHOICE, "a4", "the PDF's paper size", papers},
    {"name", PF_KEY_TEXT, NULL,
     "what the names of the pictures start with: lower-case letters, digits and hyphens"},
    {"index", PF_KEY_TEXT, NULL, "an HTML page that lists this report among earlier ones"},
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

    return !pf_settings_has(report, "index") || wants(self, "html") || wants(self, "pdf") ||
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

    self->job = job;
    self->wanted = g_strsplit(pf_settings_text(job->report, "outputs"), " ", -1);
    self->tickets = g_ptr_array_new_with_free_func((GDestroyNotify)pf_document_free);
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
    g_ptr_array_unref(self->tickets);
    g_strfreev(self->wanted);
    g_free(self);
}

gboolean pf_outputs_prepare(PfOutputs *self, GError **error)
{
    for (size_t id = 0; self->job->output != NULL && id < G_N_ELEMENTS(outputs); id++) {
        if (wants(self, outputs[id].name) && (outputs[id].draws || outputs[id].needs_pictures)) {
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

    for (size_t id = 0; id < G_N_ELEMENTS(outputs); id++)
        are_needed = are_needed || (wants(self, outputs[id].name) && outputs[id].needs_pictures);
    for (guint i = 0; are_needed && i < self->images->list->len; i++) {
        PfImage *image = self->images->list->pdata[i];

        if (image->is_printed || wants(self, "png"))
            g_ptr_array_add(list, image);
    }
    return pf_chart_files_stage(self->job, list, self->scenes, self->staging, error);
}

static gboolean write_output(size_t id, gpointer data, GError **error)
{
    const PfOutputs *self = data;

    if (outputs[id].stage != NULL)
        return outputs[id].stage(self, error);
    if (!wants(self, outputs[id].name) || outputs[id].render == NULL)
        return TRUE;

    g_autoptr(GBytes) content = outputs[id].render(self, error);
    return content != NULL && pf_staging_add(self->staging, outputs[id].file, content, error);
}

static const char *file_if_wanted(const PfOutputs *self, const char *name)
{
    for (size_t id = 0; id < G_N_ELEMENTS(outputs); id++) {
        if (g_str_equal(outputs[id].name, name) && wants(self, name))
            return outputs[id].file;
    }
    return NULL;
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
    PfIndexEntry entry = {.report = self->report,
                          .job_file = self->job->file_name,
                          .folder = way,
                          .page = file_if_wanted(self, "html"),
                          .pdf = file_if_wanted(self, "pdf")};
    g_autoptr(GBytes) page = pf_index_render(index, &entry, self->branding->theme);
    return pf_staging_add(staging, name, page, error) && pf_staging_commit(staging, error);
}

static gboolean write_streams(const PfOutputs *self, GError **error)
{
    for (const Output *output = outputs; output < outputs + G_N_ELEMENTS(outputs); output++) {
        if (output->stream != NULL && wants(self, output->name) &&
            !pf_staging_stream(self->staging, output->file, output->stream, self->report, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean write_document(PfOutputs *self, GError **error)
{
    g_autofree char *prefix = pf_chart_files_prefix(self->job);

    pf_compose(self->job, self->report);
    self->images = pf_images_new(self->report->document, prefix);
    return pf_parallel_for(G_N_ELEMENTS(outputs), write_output, self, error);
}

/* Composing takes one thread, so another has time for the streams. */
static gboolean write_document_or_streams(size_t index, gpointer self, GError **error)
{
    return index == 0 ? write_document(self, error) : write_streams(self, error);
}

gboolean pf_outputs_write(PfOutputs *self, PfReport *report, PfStaging *staging, GString *printed,
                          GError **error)
{
    self->report = report;
    self->staging = staging;
    pf_branding_protect(self->branding, staging);
    if (!pf_parallel_for(2, write_document_or_streams, self, error))
        return FALSE;
    if (wants(self, "ctest")) {
        g_autofree char *folder = pf_absolute_folder(self->job->output);

        pf_ctest_print(printed, report, self->images, folder, file_if_wanted(self, "pdf"));
    }
    return TRUE;
}
