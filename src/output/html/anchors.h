/* An address for everything that a reader may want to link to. */
#pragma once

#include "report/document.h"

#include <libxml/tree.h>

/* Gives an id to each chart, table, grid and fold of the page that has none. It is made of the
 * heading above and the title, so that a link also fits the next night's report. */
void pf_html_add_anchors(xmlDoc *tree, const PfDocument *document);
