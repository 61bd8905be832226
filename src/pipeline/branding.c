#include "pipeline/branding.h"

#include "base/error.h"
#include "io/input.h"
#include "output/html/html.h"

#define LARGEST_TEMPLATE_MB 1

/* A file that cannot be opened is a mistake in the job; any other is in the file itself. */
static GString *read_named_file(const PfSettings *report, const char *key, size_t size,
                                GError **error)
{
    g_autoptr(GError) failure = NULL;
    GString *text = pf_read_head(pf_settings_text(report, key), size, &failure);

    if (text == NULL)
        pf_settings_fail(report, key, error, "%s: %s", key, failure->message);
    return text;
}

static size_t line_number(const char *text, const char *position)
{
    size_t line = 1;

    for (const char *at = text; at < position; at++)
        line += *at == '\n';
    return line;
}

static gboolean load_template(PfBranding *self, GError **error)
{
    const size_t largest = (size_t)LARGEST_TEMPLATE_MB << 20;
    const char *path = pf_settings_text(self->report, "template");
    g_autoptr(GString) text = read_named_file(self->report, "template", largest + 1, error);
    const char *end = NULL;

    if (text == NULL)
        return FALSE;
    if (text->len > largest)
        return pf_settings_fail(self->report, "template", error, "template: %s is over %d MB", path,
                                LARGEST_TEMPLATE_MB);
    if (!g_utf8_validate_len(text->str, text->len, &end))
        return pf_fail(error, "%s:%zu: the line is not UTF-8 text; save the file as UTF-8", path,
                       line_number(text->str, end));
    self->skeleton = g_strdup(text->str);
    return pf_html_check_skeleton(self->skeleton, path, error);
}

static gboolean load_theme(PfBranding *self, GError **error)
{
    g_autoptr(GString) start = read_named_file(self->report, "theme", 1, error);

    return start != NULL && pf_theme_load(self->theme, pf_settings_text(self->report, "theme"),
                                          self->report->date, error);
}

PfBranding *pf_branding_new(const PfSettings *report, GError **error)
{
    g_autoptr(PfBranding) self = g_new0(PfBranding, 1);

    self->report = report;
    self->theme = pf_theme_new();
    if (pf_settings_has(report, "template") && !load_template(self, error))
        return NULL;
    if (pf_settings_has(report, "theme") && !load_theme(self, error))
        return NULL;
    return g_steal_pointer(&self);
}

void pf_branding_free(PfBranding *self)
{
    pf_theme_free(self->theme);
    g_free(self->skeleton);
    g_free(self);
}

void pf_branding_protect(const PfBranding *self, PfStaging *staging)
{
    const PfLogo *logo = pf_theme_logo(self->theme);
    const char *paths[] = {pf_settings_text(self->report, "template"),
                           pf_settings_text(self->report, "theme"),
                           logo != NULL ? logo->path : NULL};

    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        if (paths[i] != NULL)
            pf_staging_protect(staging, paths[i]);
    }
}
