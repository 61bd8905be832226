/* The template and the theme that a job names. */
#pragma once

#include "chart/theme.h"
#include "io/staging.h"
#include "job/settings.h"

typedef struct {
    const PfSettings *report;
    PfTheme *theme;
    char *skeleton; /* (nullable): the template's text */
} PfBranding;

/* Reads and checks both files of @report, which must outlive the result.
 * Returns: (transfer full) (nullable): the branding, or NULL with @error set. */
PfBranding *pf_branding_new(const PfSettings *report, GError **error);
void pf_branding_free(PfBranding *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfBranding, pf_branding_free)

/* Keeps outputs from replacing the template, the theme or the logo. */
void pf_branding_protect(const PfBranding *self, PfStaging *staging);
