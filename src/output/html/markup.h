/* Builds the page's tree. Every text and attribute value is made printable here, and escaped when
 * the tree is written. Names of elements and attributes are literals. */
#pragma once

#include "chart/theme.h"
#include "report/facets.h"
#include "report/text.h"

#include <libxml/tree.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)

/* Returns: (transfer full) (nullable): the value of the attribute @name. */
char *pf_html_get(const xmlNode *element, const char *name);

/* Appends an element, with @class_name unless that is NULL. Returns: the element. */
xmlNode *pf_html_element(xmlNode *parent, const char *name, const char *class_name);

/* Appends a link to @anchor. Returns: the link, still empty. */
xmlNode *pf_html_link(xmlNode *parent, const char *anchor);

/* Appends a link to @file, unless that is NULL, to a line of such links. @folder may be NULL. */
void pf_html_file_link(xmlNode *parent, const char *folder, const char *file, const char *words);

/* Each does nothing if its last argument is NULL. */
void pf_html_set(xmlNode *element, const char *name, const char *value);
void pf_html_add_class(xmlNode *element, const char *class_name);
void pf_html_words(xmlNode *parent, const char *words);

/* As pf_html_set and pf_html_words, for text that may hold a name of any length. */
void pf_html_set_label(xmlNode *element, const char *name, const char *value);
void pf_html_label(xmlNode *parent, const char *words);
void pf_html_text(xmlNode *parent, const PfText *text);

/* Appends text in which a stretch of over @longest_unbroken bytes without a space may wrap between
 * its words. */
void pf_html_wrappable(xmlNode *parent, const char *printable, size_t longest_unbroken);

/* Gives @element the class c-ROLE, unless @colour is unset. */
void pf_html_set_colour(xmlNode *element, const PfTheme *theme, PfColour colour);

/* Sets data-facet-NAME for each name, to its values, one a line. */
void pf_html_set_facets(xmlNode *element, const PfFacets *facets);
