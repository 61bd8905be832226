/* The document as a vector PDF. */
#pragma once

#include "chart/scene_cache.h"
#include "report/document.h"

typedef enum {
    PF_PAPER_A4,
    PF_PAPER_LETTER,
} PfPaper;

/* @created is the only time that the file records.
 * Returns: (transfer full) (nullable): the file, or NULL with @error set. */
GBytes *pf_pdf_render(const PfDocument *document, PfSceneCache *scenes, PfPaper paper,
                      GDateTime *created, GError **error);
