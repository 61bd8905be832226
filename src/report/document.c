#include "report/document.h"

#define LONGEST_ANCHOR 60

static PfBlock *new_block(PfDocument *document, PfBlockType type, const char *title)
{
    PfArena *arena = document->arena;
    PfBlock *block = pf_arena_new0(arena, PfBlock);

    block->type = type;
    block->document = document;
    block->arena = arena;
    block->title = pf_arena_copy(arena, title);
    block->children = pf_arena_list(arena);
    block->items = pf_arena_list(arena);
    block->controls = pf_arena_array(arena, sizeof(PfControl));
    pf_facets_init(&block->facets, arena);
    return block;
}

static PfBlock *add_block(PfBlock *parent, PfBlockType type, const char *title)
{
    PfBlock *block = new_block(parent->document, type, title);

    g_ptr_array_add(parent->children, block);
    return block;
}

PfDocument *pf_document_new(const char *title, const char *date)
{
    PfDocument *self = g_new0(PfDocument, 1);

    self->arena = pf_arena_new();
    self->title = pf_arena_copy(self->arena, title);
    self->date = pf_arena_copy(self->arena, date);
    self->verdict = new_block(self, PF_BLOCK_NOTE, "");
    self->verdict->text = pf_text_new(self->arena);
    self->summary = new_block(self, PF_BLOCK_GROUP, NULL);
    self->sections = pf_arena_list(self->arena);
    self->anchors = g_hash_table_new(g_str_hash, g_str_equal);
    self->palettes =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
    return self;
}

void pf_document_free(PfDocument *self)
{
    g_hash_table_unref(self->palettes);
    g_hash_table_unref(self->anchors);
    pf_arena_free(self->arena);
    g_free(self);
}

PfBlock *pf_document_add_section(PfDocument *self, const char *title)
{
    PfBlock *section = new_block(self, PF_BLOCK_SECTION, title);

    pf_block_anchor(section, title);
    g_ptr_array_add(self->sections, section);
    return section;
}

PfColour pf_document_colour(PfDocument *self, const char *family, const char *name)
{
    GHashTable *palette = g_hash_table_lookup(self->palettes, family);

    if (palette == NULL) {
        palette = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        g_hash_table_insert(self->palettes, g_strdup(family), palette);
    }
    if (!g_hash_table_contains(palette, name)) {
        guint next = PF_COLOUR_SERIES + g_hash_table_size(palette);
        g_hash_table_insert(palette, g_strdup(name), GUINT_TO_POINTER(next));
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(palette, name));
}

char *pf_anchor_of(const char *words)
{
    GString *slug = g_string_new(NULL);
    gboolean after_gap = FALSE;

    for (const char *at = words; *at != '\0' && slug->len < LONGEST_ANCHOR; at++) {
        if (g_ascii_isalnum(*at)) {
            if (after_gap && slug->len > 0)
                g_string_append_c(slug, '-');
            g_string_append_c(slug, g_ascii_tolower(*at));
        }
        after_gap = !g_ascii_isalnum(*at);
    }
    if (slug->len == 0)
        g_string_append(slug, "part");
    return g_string_free(slug, FALSE);
}

char *pf_unused_anchor(const PfDocument *document, GHashTable *also_taken, const char *words)
{
    g_autofree char *slug = pf_anchor_of(words);
    char *anchor = g_strdup(slug);

    for (unsigned number = 2; g_hash_table_contains(document->anchors, anchor) ||
                              (also_taken != NULL && g_hash_table_contains(also_taken, anchor));
         number++) {
        g_free(anchor);
        anchor = g_strdup_printf("%s-%u", slug, number);
    }
    return anchor;
}

const char *pf_block_anchor(PfBlock *block, const char *words)
{
    if (block->anchor == NULL) {
        block->anchor =
            pf_arena_own(block->arena, pf_unused_anchor(block->document, NULL, words), g_free);
        g_hash_table_add(block->document->anchors, (gpointer)block->anchor);
    }
    return block->anchor;
}

void pf_section_add_control(PfBlock *section, PfControlType type, const char *facet,
                            const char *label)
{
    PfControl control = {type, facet, pf_arena_copy(section->arena, label)};

    g_array_append_val(section->controls, control);
}

PfBlock *pf_add_group(PfBlock *parent, const char *fold_title)
{
    return add_block(parent, PF_BLOCK_GROUP, fold_title);
}

PfBlock *pf_add_page_fold(PfBlock *parent, const char *title)
{
    PfBlock *fold = pf_add_group(parent, title);

    fold->page_only = TRUE;
    return fold;
}

PfBlock *pf_add_grid(PfBlock *parent, unsigned columns)
{
    PfBlock *block = add_block(parent, PF_BLOCK_GRID, NULL);

    block->columns = columns;
    return block;
}

PfBlock *pf_add_heading(PfBlock *parent, unsigned level, const char *title)
{
    PfBlock *block = add_block(parent, PF_BLOCK_HEADING, title);

    block->level = level;
    pf_block_anchor(block, title);
    return block;
}

PfBlock *pf_add_paragraph(PfBlock *parent, const char *format, ...)
{
    PfBlock *block = add_block(parent, PF_BLOCK_PARAGRAPH, NULL);
    va_list arguments;

    block->text = pf_text_new(parent->arena);
    va_start(arguments, format);
    pf_text_append_valist(block->text, format, arguments);
    va_end(arguments);
    return block;
}

PfBlock *pf_add_note(PfBlock *parent, PfColour colour, const char *title, PfText *text)
{
    PfBlock *block = add_block(parent, PF_BLOCK_NOTE, title);

    block->colour = colour;
    block->text = text;
    return block;
}

PfBlock *pf_add_list(PfBlock *parent)
{
    return add_block(parent, PF_BLOCK_LIST, NULL);
}

PfBlock *pf_add_facts(PfBlock *parent)
{
    return add_block(parent, PF_BLOCK_FACTS, NULL);
}

PfBlock *pf_add_table(PfBlock *parent, PfTable *table)
{
    PfBlock *block = add_block(parent, PF_BLOCK_TABLE, NULL);

    block->table = table;
    return block;
}

PfBlock *pf_add_chart(PfBlock *parent, PfChart *chart)
{
    PfBlock *block = add_block(parent, PF_BLOCK_CHART, NULL);

    block->chart = chart;
    return block;
}

PfBlock *pf_add_finding_block(PfBlock *parent, PfColour colour, const char *word, PfText *headline)
{
    PfBlock *block = add_block(parent, PF_BLOCK_FINDING, word);

    block->colour = colour;
    block->text = headline;
    return block;
}

PfBlock *pf_add_code(PfBlock *parent, const char *lines)
{
    return add_block(parent, PF_BLOCK_CODE, lines);
}

PfBlock *pf_add_card(PfBlock *parent, const char *title, PfText *text)
{
    PfBlock *block = add_block(parent, PF_BLOCK_CARD, title);

    block->text = text;
    return block;
}

PfItem *pf_list_add(PfBlock *list, PfText *text)
{
    PfItem *item = pf_arena_new0(list->arena, PfItem);

    item->text = text;
    g_ptr_array_add(list->items, item);
    return item;
}

PfItem *pf_facts_add(PfBlock *facts, const char *label, const char *figure)
{
    PfItem *item = pf_list_add(facts, pf_text(facts->arena, "%s", figure));

    item->tag = pf_arena_copy(facts->arena, label);
    return item;
}
