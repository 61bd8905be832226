/* The document as one HTML file that makes no request. */
#pragma once

#include "chart/studio.h"
#include "report/document.h"

/* Returns: (transfer full) (nullable): the page, or NULL with @error set. */
GBytes *pf_html_render(const PfDocument *document, PfStudio *studio, GError **error);
