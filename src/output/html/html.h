/* The document as one HTML file that makes no request. */
#pragma once

#include "chart/studio.h"
#include "report/document.h"

/* Returns: (transfer full) (nullable): the page, or NULL with @error set. */
GBytes *pf_html_render(const PfDocument *document, PfStudio *studio, GError **error);

/* The same with another @skeleton than templates/page.html; errors call it @name. Each element
 * with a data-slot attribute is filled with that part of the report, or dropped if there is none.
 */
GBytes *pf_html_render_into(const char *skeleton, const char *name, const PfDocument *document,
                            PfStudio *studio, GError **error);
