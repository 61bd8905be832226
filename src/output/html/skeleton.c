#include "output/html/skeleton.h"

#include "output/html/style.h"

#include <gio/gio.h>
#include <libxml/HTMLparser.h>
#include <libxml/HTMLtree.h>
#include <string.h>

/* Returns: (transfer full): the text of a compiled-in file. */
static char *load_resource(const char *name)
{
    g_autofree char *path = g_strconcat("/perfolio/", name, NULL);
    g_autoptr(GBytes) bytes = g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

    g_assert(bytes != NULL);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

/* The tree is moved to an XML document because, in an HTML one, libxml2 leaves "&{...}" and
 * "<!--...-->" in attribute values unescaped. Without RECOVER, versions before 2.14 end a script at
 * the first closing tag in one of its strings. */
xmlDoc *pf_html_parse(const char *html)
{
    int options = HTML_PARSE_NONET | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                  HTML_PARSE_IGNORE_ENC | HTML_PARSE_NODEFDTD | HTML_PARSE_RECOVER;
    g_autoptr(xmlDoc) parsed = htmlReadDoc(BAD_CAST html, NULL, "UTF-8", options);
    xmlDoc *tree = xmlNewDoc(NULL);

    tree->encoding = xmlStrdup(BAD_CAST "UTF-8");
    if (parsed != NULL && xmlDocGetRootElement(parsed) != NULL)
        xmlDocSetRootElement(tree, xmlDocCopyNode(xmlDocGetRootElement(parsed), tree, TRUE));
    return tree;
}

xmlDoc *pf_html_parse_resource(const char *name)
{
    g_autofree char *html = load_resource(name);

    return pf_html_parse(html);
}

static int append_output(void *text, const char *bytes, int length)
{
    g_string_append_len(text, bytes, length);
    return length;
}

char *pf_html_replace(const char *html, const char *part, const char *replacement)
{
    g_auto(GStrv) pieces = g_strsplit(html, part, -1);

    return g_strjoinv(replacement, pieces);
}

/* Returns: (transfer full): @element as HTML, between @before and @after. */
static char *serialise_element(const char *before, xmlNode *element, const char *after)
{
    g_autoptr(GString) text = g_string_new(before);
    xmlOutputBuffer *output = xmlOutputBufferCreateIO(append_output, NULL, text, NULL);

    htmlNodeDumpFormatOutput(output, element->doc, element, NULL, FALSE);
    xmlOutputBufferClose(output);
    g_string_append(text, after);
    /* libxml2 knows only HTML 4's elements to have no end. */
    return pf_html_replace(text->str, "</wbr>", "");
}

char *pf_html_serialise(xmlDoc *tree)
{
    return serialise_element("<!DOCTYPE html>\n", xmlDocGetRootElement(tree), "\n");
}

size_t pf_html_size(xmlNode *element)
{
    g_autofree char *html = serialise_element("", element, "");

    return strlen(html);
}

/* The parser limits the depth. */
static void find_below(xmlNode *parent, const char *attribute, GPtrArray *found)
{
    for (xmlNode *element = xmlFirstElementChild(parent); element != NULL;
         element = xmlNextElementSibling(element)) {
        if (xmlHasProp(element, BAD_CAST attribute) != NULL)
            g_ptr_array_add(found, element);
        else
            find_below(element, attribute, found);
    }
}

GPtrArray *pf_html_find(xmlDoc *tree, const char *attribute)
{
    return pf_html_find_below(xmlDocGetRootElement(tree), attribute);
}

GPtrArray *pf_html_find_below(xmlNode *parent, const char *attribute)
{
    GPtrArray *found = g_ptr_array_new();

    find_below(parent, attribute, found);
    return found;
}

void pf_html_drop_if_empty(xmlNode *element)
{
    if (element->children != NULL)
        return;
    xmlUnlinkNode(element);
    xmlFreeNode(element);
}

void pf_html_add_resource(xmlNode *slot, const char *name)
{
    g_autofree char *text = load_resource(name);

    xmlNodeAddContent(slot, BAD_CAST text);
}

void pf_html_add_style(xmlNode *slot, const PfTheme *theme)
{
    g_autofree char *theme_rules = pf_html_theme_rules(theme);

    xmlNodeAddContent(slot, BAD_CAST theme_rules);
    pf_html_add_resource(slot, "styles/page.css");
}

void pf_html_add_logo(xmlNode *slot, const PfTheme *theme)
{
    const PfLogo *logo = pf_theme_logo(theme);
    if (logo == NULL)
        return;

    g_autofree char *encoded = g_base64_encode((const guchar *)logo->png->str, logo->png->len);
    g_autofree char *address = g_strconcat("data:image/png;base64,", encoded, NULL);
    g_autofree char *width = g_strdup_printf("%.0f", logo->width);
    xmlNode *image = pf_html_element(slot, "img", NULL);

    pf_html_set(image, "alt", "");
    pf_html_set(image, "width", width);
    pf_html_set(image, "src", address);
}
