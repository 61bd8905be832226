#include "output/html/markup.h"

#include "base/word_breaks.h"
#include "base/words.h"

#include <string.h>

/* In bytes: longer stretches without a space may not fit a phone's line. */
#define LONGEST_UNBROKEN 36
#define SHORTEST_PIECE 4

char *pf_html_get(const xmlNode *element, const char *name)
{
    xmlChar *value = xmlGetProp(element, BAD_CAST name);
    char *copy = g_strdup((const char *)value);

    xmlFree(value);
    return copy;
}

xmlNode *pf_html_element(xmlNode *parent, const char *name, const char *class_name)
{
    xmlNode *element = xmlNewChild(parent, NULL, BAD_CAST name, NULL);

    pf_html_set(element, "class", class_name);
    return element;
}

xmlNode *pf_html_link(xmlNode *parent, const char *anchor)
{
    xmlNode *link = pf_html_element(parent, "a", NULL);
    g_autofree char *address = g_strconcat("#", anchor, NULL);

    pf_html_set(link, "href", address);
    return link;
}

void pf_html_file_link(xmlNode *parent, const char *folder, const char *file, const char *words)
{
    if (file == NULL)
        return;
    if (parent->children != NULL)
        pf_html_words(parent, " · ");

    g_autofree char *path = folder != NULL ? g_strconcat(folder, "/", file, NULL) : g_strdup(file);
    g_autofree char *address = g_uri_escape_string(path, "/", FALSE);
    xmlNode *link = pf_html_element(parent, "a", NULL);
    pf_html_set(link, "href", address);
    pf_html_words(link, words);
}

/* Sets an attribute, or extends the value that it has by @separator and @value. */
static void extend_attribute(xmlNode *element, const char *name, const char *separator,
                             const char *value)
{
    if (value == NULL)
        return;

    g_autofree char *printable = pf_printable_label(value);
    g_autofree char *earlier = pf_html_get(element, name);
    g_autofree char *joined = earlier == NULL ? g_steal_pointer(&printable)
                                              : g_strconcat(earlier, separator, printable, NULL);

    xmlSetProp(element, BAD_CAST name, BAD_CAST joined);
}

void pf_html_set(xmlNode *element, const char *name, const char *value)
{
    if (value == NULL)
        return;

    g_autofree char *printable = pf_printable(value);
    xmlSetProp(element, BAD_CAST name, BAD_CAST printable);
}

void pf_html_set_label(xmlNode *element, const char *name, const char *value)
{
    g_autofree char *label = value != NULL ? pf_printable_label(value) : NULL;

    pf_html_set(element, name, label);
}

void pf_html_label(xmlNode *parent, const char *words)
{
    g_autofree char *label = words != NULL ? pf_printable_label(words) : NULL;

    pf_html_wrappable(parent, label, LONGEST_UNBROKEN);
}

static void add_piece(xmlNode *parent, const char *start, const char *end)
{
    xmlAddChild(parent, xmlNewDocTextLen(parent->doc, BAD_CAST start, (int)(end - start)));
}

void pf_html_wrappable(xmlNode *parent, const char *printable, size_t longest_unbroken)
{
    const char *written = printable;

    for (const char *run = printable; run != NULL && *run != '\0'; run += strspn(run, " ")) {
        const char *end = run + strcspn(run, " ");
        gboolean is_long = (size_t)(end - run) > longest_unbroken;

        for (const char *at = g_utf8_next_char(run); is_long && at < end;
             at = g_utf8_next_char(at)) {
            if (at - written >= SHORTEST_PIECE && end - at >= SHORTEST_PIECE &&
                g_unichar_isalpha(g_utf8_get_char(at)) && pf_is_word_break(run, at)) {
                add_piece(parent, written, at);
                pf_html_element(parent, "wbr", NULL);
                written = at;
            }
        }
        run = end;
    }
    pf_html_words(parent, written);
}

void pf_html_add_class(xmlNode *element, const char *class_name)
{
    extend_attribute(element, "class", " ", class_name);
}

void pf_html_words(xmlNode *parent, const char *words)
{
    if (words == NULL || *words == '\0')
        return;

    g_autofree char *printable = pf_printable(words);
    xmlAddChild(parent, xmlNewDocText(parent->doc, BAD_CAST printable));
}

static void add_web_link(xmlNode *parent, const PfSpan *span)
{
    xmlNode *link = pf_html_element(parent, "a", NULL);

    pf_html_set(link, "href", span->url);
    pf_html_label(link, span->text);
}

void pf_html_text(xmlNode *parent, const PfText *text)
{
    if (text == NULL)
        return;

    for (guint i = 0; i < text->spans->len; i++) {
        const PfSpan *span = &g_array_index(text->spans, PfSpan, i);

        if (span->style == PF_SPAN_STRONG)
            pf_html_label(pf_html_element(parent, "strong", NULL), span->text);
        else if (span->style == PF_SPAN_NAME)
            pf_html_label(pf_html_element(parent, "code", NULL), span->text);
        else if (span->style == PF_SPAN_LINK)
            add_web_link(parent, span);
        else
            pf_html_words(parent, span->text);
    }
}

void pf_html_set_colour(xmlNode *element, const PfTheme *theme, PfColour colour)
{
    if (colour == PF_COLOUR_NONE)
        return;

    g_autofree char *class_name = g_strconcat("c-", pf_theme_colour_name(theme, colour), NULL);
    pf_html_add_class(element, class_name);
}

void pf_html_set_facets(xmlNode *element, const PfFacets *facets)
{
    for (guint i = 0; i < facets->items->len; i++) {
        const PfFacet *facet = &g_array_index(facets->items, PfFacet, i);
        g_autofree char *name = g_strconcat("data-facet-", facet->name, NULL);

        extend_attribute(element, name, "\n", facet->value);
    }
}
