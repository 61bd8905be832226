/* The document as one HTML file that makes no request. */
#pragma once

#include "chart/scene_cache.h"
#include "report/document.h"

/* The files that a page links to, as paths from its folder. Any may be NULL. */
typedef struct {
    const char *pdf, *csv, *index;
} PfRelatedFiles;

/* Checks the slots of @skeleton, which is UTF-8; errors call it @name. */
gboolean pf_html_check_skeleton(const char *skeleton, const char *name, GError **error);

/* @skeleton has passed the check, or is NULL for templates/page.html. Each of its elements with a
 * data-slot attribute is filled with that part of the report, or dropped if there is none.
 * Returns: (transfer full): the page. */
GBytes *pf_html_render(const PfDocument *document, PfSceneCache *scenes, const char *skeleton,
                       PfRelatedFiles files);
