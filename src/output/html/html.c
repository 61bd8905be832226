#include "output/html/html.h"

#include "base/error.h"
#include "base/words.h"
#include "output/html/anchors.h"
#include "output/html/blocks.h"
#include "output/html/budget.h"
#include "output/html/markup.h"
#include "output/html/skeleton.h"
#include "output/printed.h"

#include <string.h>

#define SKELETON "templates/page.html"

typedef struct {
    const PfDocument *document;
    PfSceneCache *scenes;
    PfRelatedFiles files;
} Page;

static void fill_style(xmlNode *slot, const Page *page)
{
    pf_html_add_style(slot, pf_scene_cache_theme(page->scenes));
    pf_html_add_resource(slot, "styles/explore.css");
}

static void fill_logo(xmlNode *slot, const Page *page)
{
    pf_html_add_logo(slot, pf_scene_cache_theme(page->scenes));
}

static void fill_script(xmlNode *slot, G_GNUC_UNUSED const Page *page)
{
    static const char *const parts[] = {
        "dom",   "view", "matching", "facets", "fields", "controls", "hiding", "sorting",
        "folds", "rows", "legend",   "flame",  "stops",  "readout",  "links",  "main"};

    xmlNodeAddContent(slot, BAD_CAST "\n(function () {\n\"use strict\";\n");
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *name = g_strdup_printf("templates/script/%s.js", parts[i]);

        pf_html_add_resource(slot, name);
    }
    xmlNodeAddContent(slot, BAD_CAST "})();\n");
}

static void fill_title(xmlNode *slot, const Page *page)
{
    pf_html_words(slot, page->document->title);
}

static void fill_dateline(xmlNode *slot, const Page *page)
{
    g_autofree char *dateline = pf_dateline(page->document);

    pf_html_words(slot, dateline);
}

static void fill_description(xmlNode *slot, const Page *page)
{
    pf_html_words(slot, page->document->description);
}

static void fill_files(xmlNode *slot, const Page *page)
{
    pf_html_file_link(slot, NULL, page->files.pdf, "PDF");
    pf_html_file_link(slot, NULL, page->files.csv, "Measurements (CSV)");
    pf_html_file_link(slot, NULL, page->files.index, "All reports");
}

static void fill_verdict(xmlNode *slot, const Page *page)
{
    pf_html_block(slot, page->document->verdict, page->scenes);
}

static void fill_summary(xmlNode *slot, const Page *page)
{
    pf_html_block(slot, page->document->summary, page->scenes);
}

static void fill_sections(xmlNode *slot, const Page *page)
{
    for (guint i = 0; i < page->document->sections->len; i++)
        pf_html_block(slot, page->document->sections->pdata[i], page->scenes);
}

static xmlNode *add_contents_entry(xmlNode *list, const char *anchor, const char *title)
{
    xmlNode *entry = pf_html_element(list, "li", NULL);

    pf_html_label(pf_html_link(entry, anchor), title);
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

typedef struct {
    const char *name;
    void (*fill)(xmlNode *slot, const Page *page);
} Slot;

static const Slot slots[] = {
    {"style", fill_style},       {"script", fill_script},     {"logo", fill_logo},
    {"title", fill_title},       {"dateline", fill_dateline}, {"description", fill_description},
    {"verdict", fill_verdict},   {"contents", fill_contents}, {"summary", fill_summary},
    {"sections", fill_sections}, {"files", fill_files},
};

/* Code goes into the element of its own name, whose text is written without escaping. */
static gboolean is_code(const char *name)
{
    return strcmp(name, "script") == 0 || strcmp(name, "style") == 0;
}

static gboolean can_hold(const xmlNode *element, const char *slot_name)
{
    static const char *const void_tags[] = {"area",   "base",  "br",    "col",  "embed",
                                            "hr",     "img",   "input", "link", "meta",
                                            "source", "track", "wbr",   NULL};
    const char *tag = (const char *)element->name;

    if (is_code(tag) || is_code(slot_name))
        return strcmp(tag, slot_name) == 0;
    return !g_strv_contains(void_tags, tag);
}

/* Returns: (nullable): the slot that @element asks for, or NULL with @error set. */
static const Slot *find_slot(const xmlNode *element, GError **error)
{
    const char *names[G_N_ELEMENTS(slots) + 1] = {NULL};
    g_autofree char *name = pf_html_get(element, PF_SLOT_ATTRIBUTE);
    g_autofree char *quoted = pf_excerpt(name, -1);

    for (size_t i = 0; i < G_N_ELEMENTS(slots); i++) {
        names[i] = slots[i].name;
        if (strcmp(name, slots[i].name) != 0)
            continue;
        if (can_hold(element, name))
            return &slots[i];
        pf_fail(error, "the slot %s cannot be a <%s>", quoted, (const char *)element->name);
        return NULL;
    }

    g_autofree char *mend = pf_suggest(name, names);
    pf_fail(error, "unknown slot %s; %s", quoted, mend);
    return NULL;
}

static gboolean check_slots(xmlDoc *tree, const char *name, GError **error)
{
    g_autoptr(GPtrArray) elements = pf_html_find(tree, PF_SLOT_ATTRIBUTE);

    for (guint i = 0; i < elements->len; i++) {
        if (find_slot(elements->pdata[i], error) == NULL) {
            g_prefix_error(error, "%s:%ld: ", name, xmlGetLineNo(elements->pdata[i]));
            return FALSE;
        }
    }
    return elements->len > 0 ||
           pf_fail(error, "%s:1: expected an HTML page with slots such as data-slot=\"sections\"",
                   name);
}

gboolean pf_html_check_skeleton(const char *skeleton, const char *name, GError **error)
{
    g_autoptr(xmlDoc) tree = pf_html_parse(skeleton);

    return check_slots(tree, name, error);
}

GBytes *pf_html_render(const PfDocument *document, PfSceneCache *scenes, const char *skeleton,
                       PfRelatedFiles files)
{
    const Page page = {.document = document, .scenes = scenes, .files = files};
    /* libxml2 before 2.14 knows only HTML 4's entities, so a template's are kept from it. No name
     * in the data can hold this stand-in. */
    g_autofree char *ampersand = g_uuid_string_random();
    g_autofree char *shielded = skeleton != NULL ? pf_html_replace(skeleton, "&", ampersand) : NULL;
    g_autoptr(xmlDoc) tree =
        skeleton != NULL ? pf_html_parse(shielded) : pf_html_parse_resource(SKELETON);
    g_autoptr(GPtrArray) elements = pf_html_find(tree, PF_SLOT_ATTRIBUTE);

    for (guint i = 0; i < elements->len; i++) {
        xmlNode *element = elements->pdata[i];
        const Slot *slot = find_slot(element, NULL);

        g_assert(slot != NULL);
        xmlNodeSetContent(element, NULL);
        slot->fill(element, &page);
        pf_html_drop_if_empty(element);
    }
    pf_html_add_anchors(tree, document);

    g_autofree char *serialised = pf_html_serialise(tree);
    if (strlen(serialised) > PF_LARGEST_PAGE) {
        pf_html_shed(tree, strlen(serialised) - PF_LARGEST_PAGE);
        g_free(serialised);
        serialised = pf_html_serialise(tree);
    }

    char *html = skeleton != NULL ? pf_html_replace(serialised, ampersand, "&")
                                  : g_steal_pointer(&serialised);
    return g_bytes_new_take(html, strlen(html));
}
