#include "pipeline/outputs.h"

#include "io/parallel.h"
#include "output/html/html.h"
#include "output/measurements_csv.h"
#include "output/pdf/pdf.h"
#include "output/summary_json.h"

#include <string.h>

typedef struct {
    const char *name;
    const char *file;
    gboolean draws;
    GBytes *(*render)(const PfOutputs *outputs, GError **error);
} Output;

struct PfOutputs {
    const PfJob *job;
    GPtrArray *wanted; /* Output */
    PfTheme *theme;
    PfStudio *studio;
    const PfReport *report;
    PfStaging *staging;
};

static GBytes *render_pdf(const PfOutputs *self, GError **error)
{
    PfPaper paper = pf_settings_choice(self->job->report, "paper");

    return pf_pdf_render(self->report->document, self->studio, paper, self->job->created, error);
}

static GBytes *render_html(const PfOutputs *self, GError **error)
{
    return pf_html_render(self->report->document, self->studio, error);
}

static GBytes *render_csv(const PfOutputs *self, G_GNUC_UNUSED GError **error)
{
    return pf_measurements_csv_render(self->report);
}

static GBytes *render_json(const PfOutputs *self, G_GNUC_UNUSED GError **error)
{
    return pf_summary_json_render(self->report);
}

/* The slowest first, since they run in parallel. */
static const Output outputs[] = {
    {"pdf", "report.pdf", TRUE, render_pdf},
    {"html", "report.html", TRUE, render_html},
    {"csv", "measurements.csv", FALSE, render_csv},
    {"json", "summary.json", FALSE, render_json},
};

static const char *const output_names[] = {"html", "pdf", "csv", "json", NULL};
static const char *const papers[] = {[PF_PAPER_A4] = "a4", [PF_PAPER_LETTER] = "letter", NULL};

const PfKey pf_output_keys[] = {
    {"outputs", PF_KEY_CHOICES, "html pdf csv json", "what to write", output_names},
    {"paper", PF_KEY_CHOICE, "a4", "the PDF's paper size", papers},
    {NULL},
};

PfOutputs *pf_outputs_new(const PfJob *job, G_GNUC_UNUSED GError **error)
{
    PfOutputs *self = g_new0(PfOutputs, 1);
    g_auto(GStrv) names = g_strsplit(pf_settings_text(job->report, "outputs"), " ", -1);

    self->job = job;
    self->theme = pf_theme_new();
    self->wanted = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(outputs); i++) {
        if (g_strv_contains((const char *const *)names, outputs[i].name))
            g_ptr_array_add(self->wanted, (gpointer)&outputs[i]);
    }
    return self;
}

void pf_outputs_free(PfOutputs *self)
{
    g_clear_pointer(&self->studio, pf_studio_free);
    pf_theme_free(self->theme);
    g_ptr_array_unref(self->wanted);
    g_free(self);
}

gboolean pf_outputs_prepare(PfOutputs *self, GError **error)
{
    for (guint i = 0; i < self->wanted->len; i++) {
        if (((const Output *)self->wanted->pdata[i])->draws) {
            self->studio = pf_studio_new(self->theme, error);
            return self->studio != NULL;
        }
    }
    return TRUE;
}

static gboolean write_output(size_t index, gpointer data, GError **error)
{
    const PfOutputs *self = data;
    const Output *output = self->wanted->pdata[index];
    g_autoptr(GBytes) content = output->render(self, error);

    return content != NULL && pf_staging_add(self->staging, output->file, content, error);
}

gboolean pf_outputs_write(PfOutputs *self, const PfReport *report, PfStaging *staging,
                          G_GNUC_UNUSED GString *printed, GError **error)
{
    self->report = report;
    self->staging = staging;
    return pf_parallel_for(self->wanted->len, write_output, self, error);
}
