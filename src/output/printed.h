/* What of a document the outputs show. "Printed" is what those other than the HTML page do. */
#pragma once

#include "report/document.h"

/* Leaves out what is `page_only`, and the groups, grids and headings that this leaves empty.
 * Returns: (transfer container): the other children of @parent. */
GPtrArray *pf_printed_children(const PfBlock *parent);

/* Adds the anchors that links can lead to, which are those of the printed blocks, to a set. */
void pf_printed_anchors(const PfDocument *document, GHashTable *anchors);

/* Returns: (transfer full): the date, and the label if there is one. */
char *pf_dateline(const PfDocument *document);
