#include "output/html/anchors.h"

#include "output/html/markup.h"

#include <string.h>

/* Of the heading's anchor; the rest is left for the title. */
#define LONGEST_SCOPE 24

typedef struct {
    const PfDocument *document;
    GHashTable *given;
    char *scope; /* the anchor of the latest section or heading */
} Walk;

static gboolean is_named(const xmlNode *element, const char *name)
{
    return strcmp((const char *)element->name, name) == 0;
}

static gboolean has_class(const xmlNode *element, const char *class_name)
{
    g_autofree char *classes = pf_html_get(element, "class");

    return g_strcmp0(classes, class_name) == 0;
}

static gboolean needs_anchor(const xmlNode *element)
{
    return has_class(element, "chart") || has_class(element, "table") ||
           has_class(element, "grid") ||
           (is_named(element, "details") && has_class(element, "group"));
}

static void add_anchor(Walk *self, xmlNode *element)
{
    const xmlNode *first = xmlFirstElementChild(element);
    gboolean has_title = first != NULL && (is_named(first, "summary") || has_class(first, "title"));
    xmlChar *title = has_title ? xmlNodeGetContent(first) : xmlGetProp(element, BAD_CAST "class");
    g_autofree char *words = g_strdup_printf("%.*s %s", LONGEST_SCOPE, self->scope, (char *)title);
    char *anchor = pf_unused_anchor(self->document, self->given, words);

    pf_html_set(element, "id", anchor);
    g_hash_table_add(self->given, anchor);
    xmlFree(title);
}

static void walk_below(Walk *self, xmlNode *parent)
{
    for (xmlNode *element = xmlFirstElementChild(parent); element != NULL;
         element = xmlNextElementSibling(element)) {
        g_autofree char *anchor = pf_html_get(element, "id");

        if (anchor == NULL && needs_anchor(element))
            add_anchor(self, element);
        if (anchor != NULL && (is_named(element, "section") || is_named(element, "h3"))) {
            g_free(self->scope);
            self->scope = g_steal_pointer(&anchor);
        }
        if (!is_named(element, "figure"))
            walk_below(self, element);
    }
}

void pf_html_add_anchors(xmlDoc *tree, const PfDocument *document)
{
    g_autoptr(GHashTable) given = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Walk walk = {.document = document, .given = given, .scope = g_strdup("summary")};

    walk_below(&walk, xmlDocGetRootElement(tree));
    g_free(walk.scope);
}
