#include "output/html/budget.h"

#include "output/html/skeleton.h"

#include <string.h>

/* In bytes: room for the remark that a section has lost something. */
#define REMARK_SIZE 200

typedef struct {
    xmlNode *element;
    GPtrArray *optional; /* xmlNode, none inside another */
    size_t size;
    unsigned lost_figures;
} Section;

/* A node's _private is the application's own. */
void pf_html_mark_optional(xmlNode *element)
{
    element->_private = element;
}

static gboolean is_optional(const xmlNode *element)
{
    return element->_private != NULL;
}

static gboolean is_section(const xmlNode *element)
{
    return strcmp((const char *)element->name, "section") == 0;
}

static gboolean is_figure(const xmlNode *element)
{
    return strcmp((const char *)element->name, "figure") == 0;
}

/* Returns: (transfer container): the outermost elements from @root down that pass @test. */
static GPtrArray *find(xmlNode *root, gboolean (*test)(const xmlNode *))
{
    GPtrArray *found = g_ptr_array_new();

    if (test(root)) {
        g_ptr_array_add(found, root);
        return found;
    }
    for (xmlNode *child = xmlFirstElementChild(root); child != NULL;
         child = xmlNextElementSibling(child))
        g_ptr_array_extend_and_steal(found, find(child, test));
    return found;
}

/* Returns: (nullable): the largest of the @count @sections that has anything optional left. */
static Section *largest(Section *sections, guint count)
{
    Section *best = NULL;

    for (guint i = 0; i < count; i++) {
        if (sections[i].optional->len > 0 && (best == NULL || sections[i].size > best->size))
            best = &sections[i];
    }
    return best;
}

/* Returns: the bytes saved. */
static size_t drop_last(Section *section)
{
    xmlNode *element = g_ptr_array_steal_index(section->optional, section->optional->len - 1);
    g_autoptr(GPtrArray) figures = find(element, is_figure);
    size_t size = pf_html_size(element);

    section->lost_figures += figures->len;
    section->size -= size;
    xmlUnlinkNode(element);
    xmlFreeNode(element);
    return size;
}

static void tell_loss(const Section *section)
{
    g_autofree char *remark = g_strdup_printf(
        "To keep this page under 2 MB, %u more of this section's charts and tables are left out.",
        section->lost_figures);

    if (section->lost_figures > 0)
        pf_html_words(pf_html_element(section->element, "p", "caption"), remark);
}

void pf_html_shed(xmlDoc *tree, size_t excess)
{
    g_autoptr(GPtrArray) elements = find(xmlDocGetRootElement(tree), is_section);
    g_autofree Section *sections = g_new0(Section, elements->len);
    size_t wanted = excess + (size_t)elements->len * REMARK_SIZE;
    size_t saved = 0;

    for (guint i = 0; i < elements->len; i++) {
        xmlNode *element = elements->pdata[i];

        sections[i] = (Section){.element = element,
                                .optional = find(element, is_optional),
                                .size = pf_html_size(element)};
    }
    for (Section *next = largest(sections, elements->len); next != NULL && saved < wanted;
         next = largest(sections, elements->len))
        saved += drop_last(next);
    for (guint i = 0; i < elements->len; i++) {
        tell_loss(&sections[i]);
        g_ptr_array_unref(sections[i].optional);
    }
}
