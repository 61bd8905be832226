/* Reading and writing whole pages, and the parts that all of ours have. */
#pragma once

#include "output/html/markup.h"

#define PF_SLOT_ATTRIBUTE "data-slot"

/* Both return (transfer full) a tree, which is empty if there is no element in the UTF-8 text. */
xmlDoc *pf_html_parse(const char *html);
xmlDoc *pf_html_parse_resource(const char *name);

/* Returns: (transfer full): the page. */
char *pf_html_serialise(xmlDoc *tree);

/* Returns: the bytes that @element takes in the page. */
size_t pf_html_size(xmlNode *element);

/* Returns: (transfer full): @html with @replacement for each @part. */
char *pf_html_replace(const char *html, const char *part, const char *replacement);

/* Returns: (transfer container): the elements that have @attribute and are not inside another. */
GPtrArray *pf_html_find(xmlDoc *tree, const char *attribute);
GPtrArray *pf_html_find_below(xmlNode *parent, const char *attribute);

void pf_html_drop_if_empty(xmlNode *element);

/* Each appends to @slot: a compiled-in file's text, the style sheet, the logo if there is one. */
void pf_html_add_resource(xmlNode *slot, const char *name);
void pf_html_add_style(xmlNode *slot, const PfTheme *theme);
void pf_html_add_logo(xmlNode *slot, const PfTheme *theme);
