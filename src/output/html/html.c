#include "output/html/html.h"

#include "io/error.h"
#include "io/words.h"
#include "output/html/blocks.h"
#include "output/html/markup.h"
#include "output/html/style.h"

#include <gio/gio.h>
#include <libxml/HTMLparser.h>
#include <libxml/HTMLtree.h>
#include <string.h>

#define SKELETON "templates/page.html"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)

typedef struct {
    const PfDocument *document;
    PfStudio *studio;
    const char *skeleton_name;
} Page;

/* Returns: (transfer full): the text of a compiled-in file. */
static char *load_resource(const char *name)
{
    g_autofree char *path = g_strconcat("/perfolio/", name, NULL);
    g_autoptr(GBytes) bytes = g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

    g_assert(bytes != NULL);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static void add_resource(xmlNode *slot, const char *name)
{
    g_autofree char *text = load_resource(name);

    xmlNodeAddContent(slot, BAD_CAST text);
}

static void fill_style(xmlNode *slot, const Page *page)
{
    g_autofree char *theme_rules = pf_html_theme_rules(pf_studio_theme(page->studio));

    xmlNodeAddContent(slot, BAD_CAST theme_rules);
    add_resource(slot, "styles/page.css");
}

static void fill_script(xmlNode *slot, G_GNUC_UNUSED const Page *page)
{
    add_resource(slot, "templates/page.js");
    add_resource(slot, "templates/flame.js");
}

static void fill_title(xmlNode *slot, const Page *page)
{
    pf_html_words(slot, page->document->title);
}

static void fill_dateline(xmlNode *slot, const Page *page)
{
    const char *label = page->document->label;

    pf_html_words(slot, page->document->date);
    if (label != NULL && *label != '\0') {
        pf_html_words(slot, " · ");
        pf_html_words(slot, label);
    }
}

static void fill_description(xmlNode *slot, const Page *page)
{
    pf_html_words(slot, page->document->description);
}

static void fill_verdict(xmlNode *slot, const Page *page)
{
    pf_html_block(slot, page->document->verdict, page->studio);
}

static void fill_summary(xmlNode *slot, const Page *page)
{
    pf_html_block(slot, page->document->summary, page->studio);
}

static void fill_sections(xmlNode *slot, const Page *page)
{
    for (guint i = 0; i < page->document->sections->len; i++)
        pf_html_block(slot, page->document->sections->pdata[i], page->studio);
}

static xmlNode *add_contents_entry(xmlNode *list, const char *anchor, const char *title)
{
    xmlNode *entry = pf_html_element(list, "li", NULL);

    pf_html_words(pf_html_link(entry, anchor), title);
    return entry;
}

/* Lists the first-level headings of @container, other than those in folds, below @entry. */
static void add_contents_headings(xmlNode *entry, const PfBlock *container)
{
    for (guint i = 0; i < container->children->len; i++) {
        const PfBlock *block = container->children->pdata[i];

        if (block->type == PF_BLOCK_GROUP && block->title == NULL)
            add_contents_headings(entry, block);
        if (block->type != PF_BLOCK_HEADING || block->level > 1)
            continue;
        if (xmlChildElementCount(entry) == 1)
            pf_html_element(entry, "ul", NULL);
        add_contents_entry(entry->last, block->anchor, block->title);
    }
}

static void fill_contents(xmlNode *slot, const Page *page)
{
    const GPtrArray *sections = page->document->sections;
    xmlNode *list = pf_html_element(slot, "ul", NULL);

    add_contents_entry(list, "", "Summary");
    for (guint i = 0; i < sections->len; i++) {
        const PfBlock *section = sections->pdata[i];

        add_contents_headings(add_contents_entry(list, section->anchor, section->title), section);
    }
}

static const struct {
    const char *name;
    void (*fill)(xmlNode *slot, const Page *page);
} slots[] = {
    {"style", fill_style},       {"script", fill_script},           {"title", fill_title},
    {"dateline", fill_dateline}, {"description", fill_description}, {"verdict", fill_verdict},
    {"contents", fill_contents}, {"summary", fill_summary},         {"sections", fill_sections},
};

/* The text of these elements is code, and is written without escaping. */
static gboolean holds_code(const xmlNode *element)
{
    return xmlStrEqual(element->name, BAD_CAST "script") ||
           xmlStrEqual(element->name, BAD_CAST "style");
}

static gboolean fill_slot(xmlNode *slot, const char *name, const Page *page, GError **error)
{
    const char *names[G_N_ELEMENTS(slots) + 1] = {NULL};
    g_autofree char *quoted = pf_excerpt(name, -1);

    if (holds_code(slot) && !xmlStrEqual(slot->name, BAD_CAST name))
        return pf_fail(error, "%s:%ld: the slot %s cannot be a <%s>", page->skeleton_name,
                       xmlGetLineNo(slot), quoted, (const char *)slot->name);

    for (size_t i = 0; i < G_N_ELEMENTS(slots); i++) {
        names[i] = slots[i].name;
        if (strcmp(name, slots[i].name) == 0) {
            xmlNodeSetContent(slot, NULL);
            slots[i].fill(slot, page);
            return TRUE;
        }
    }

    g_autofree char *mend = pf_suggest(name, names);
    return pf_fail(error, "%s:%ld: unknown slot %s; %s", page->skeleton_name, xmlGetLineNo(slot),
                   quoted, mend);
}

static gboolean fill_slots_below(xmlNode *parent, const Page *page, GError **error)
{
    xmlNode *next = NULL;

    for (xmlNode *element = xmlFirstElementChild(parent); element != NULL; element = next) {
        xmlChar *name = xmlGetProp(element, BAD_CAST "data-slot");
        gboolean filled = name != NULL ? fill_slot(element, (const char *)name, page, error)
                                       : fill_slots_below(element, page, error);

        next = xmlNextElementSibling(element);
        if (name != NULL && element->children == NULL) {
            xmlUnlinkNode(element);
            xmlFreeNode(element);
        }
        xmlFree(name);
        if (!filled)
            return FALSE;
    }
    return TRUE;
}

/* The tree is moved to an XML document because, in an HTML one, libxml2 leaves "&{...}" and
 * "<!--...-->" in attribute values unescaped. Returns: (transfer full) (nullable). */
static xmlDoc *parse_skeleton(const char *skeleton)
{
    int options = HTML_PARSE_NONET | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                  HTML_PARSE_IGNORE_ENC | HTML_PARSE_NODEFDTD;
    g_autoptr(xmlDoc) parsed = htmlReadDoc(BAD_CAST skeleton, NULL, "UTF-8", options);

    if (parsed == NULL || xmlDocGetRootElement(parsed) == NULL)
        return NULL;

    xmlDoc *tree = xmlNewDoc(NULL);
    tree->encoding = xmlStrdup(BAD_CAST "UTF-8");
    xmlDocSetRootElement(tree, xmlDocCopyNode(xmlDocGetRootElement(parsed), tree, TRUE));
    return tree;
}

static int append_output(void *text, const char *bytes, int length)
{
    g_string_append_len(text, bytes, length);
    return length;
}

static GBytes *serialise(xmlDoc *tree)
{
    GString *text = g_string_new("<!DOCTYPE html>\n");
    xmlOutputBuffer *output = xmlOutputBufferCreateIO(append_output, NULL, text, NULL);

    htmlNodeDumpFormatOutput(output, tree, xmlDocGetRootElement(tree), NULL, FALSE);
    xmlOutputBufferClose(output);
    g_string_append_c(text, '\n');
    return g_string_free_to_bytes(text);
}

GBytes *pf_html_render_into(const char *skeleton, const char *name, const PfDocument *document,
                            PfStudio *studio, GError **error)
{
    const Page page = {document, studio, name};
    g_autoptr(xmlDoc) tree = parse_skeleton(skeleton);

    if (tree == NULL) {
        pf_fail(error, "%s:1: expected an HTML page", name);
        return NULL;
    }
    if (!fill_slots_below(xmlDocGetRootElement(tree), &page, error))
        return NULL;
    return serialise(tree);
}

GBytes *pf_html_render(const PfDocument *document, PfStudio *studio, GError **error)
{
    g_autofree char *skeleton = load_resource(SKELETON);

    return pf_html_render_into(skeleton, SKELETON, document, studio, error);
}
