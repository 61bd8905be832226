/* Keeps a page small enough for wikis and mail, whatever the job. */
#pragma once

#include <glib.h>
#include <libxml/tree.h>

#define PF_LARGEST_PAGE 2000000

/* Marks @element as one that the page can do without. */
void pf_html_mark_optional(xmlNode *element);

/* Takes at least @excess bytes out of @tree, if it has that much that is optional: always the last
 * such element of the section that is largest. Each section says what it lost. */
void pf_html_shed(xmlDoc *tree, size_t excess);
