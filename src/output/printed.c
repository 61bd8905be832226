#include "output/printed.h"

static gboolean has_content(const PfBlock *block)
{
    if (block->page_only)
        return FALSE;
    if (block->type != PF_BLOCK_GROUP && block->type != PF_BLOCK_GRID)
        return TRUE;

    g_autoptr(GPtrArray) children = pf_printed_children(block);
    return children->len > 0;
}

/* Returns: whether blocks follow the heading at @index, and none of them is printed. */
static gboolean heads_only_hidden(const GPtrArray *siblings, guint index)
{
    const PfBlock *heading = siblings->pdata[index];
    gboolean heads_any = FALSE;

    for (guint i = index + 1; i < siblings->len; i++) {
        const PfBlock *block = siblings->pdata[i];

        if (block->type == PF_BLOCK_HEADING && block->level <= heading->level)
            break;
        if (block->type != PF_BLOCK_HEADING && has_content(block))
            return FALSE;
        heads_any = TRUE;
    }
    return heads_any;
}

GPtrArray *pf_printed_children(const PfBlock *parent)
{
    GPtrArray *printed = g_ptr_array_new();

    for (guint i = 0; i < parent->children->len; i++) {
        PfBlock *child = parent->children->pdata[i];

        if (has_content(child) &&
            !(child->type == PF_BLOCK_HEADING && heads_only_hidden(parent->children, i)))
            g_ptr_array_add(printed, child);
    }
    return printed;
}

static void collect_anchors(gpointer data, gpointer anchors)
{
    const PfBlock *block = data;
    g_autoptr(GPtrArray) children = pf_printed_children(block);

    if (block->anchor != NULL)
        g_hash_table_add(anchors, (gpointer)block->anchor);
    g_ptr_array_foreach(children, collect_anchors, anchors);
}

void pf_printed_anchors(const PfDocument *document, GHashTable *anchors)
{
    collect_anchors(document->verdict, anchors);
    collect_anchors(document->summary, anchors);
    g_ptr_array_foreach(document->sections, collect_anchors, anchors);
}

char *pf_dateline(const PfDocument *document)
{
    if (document->label == NULL || *document->label == '\0')
        return g_strdup(document->date);
    return g_strdup_printf("%s · %s", document->date, document->label);
}
