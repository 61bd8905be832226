#include "output/wiki/wiki.h"

#include "base/owned.h"
#include "base/words.h"
#include "output/picture.h"
#include "output/printed.h"
#include "output/wiki/dialect.h"

#include <math.h>

#define INDENT "\u2003"

typedef struct {
    const PfDialect *dialect;
    const PfImages *images;
    PfArena *arena;
    GHashTable *targets;
    GString *page;
} Writer;

typedef enum {
    PROSE = 1 << 0,
    PICTURES = 1 << 1,
} Parts;

static void put(const Writer *self, const char *markup)
{
    g_string_append(self->page, markup);
}

static void put_words(const Writer *self, const char *words, gboolean is_name)
{
    if (words == NULL || *words == '\0')
        return;

    g_autofree char *printable = pf_printable(words);
    self->dialect->escape(self->page, printable, is_name);
}

/* Spaces at either end stay outside the tags, where Markdown needs them. */
static void put_strong(const Writer *self, const char *words, gboolean is_name)
{
    g_autofree char *core = g_strstrip(g_strdup(words));

    if (g_str_has_prefix(words, " "))
        put(self, " ");
    if (*core == '\0')
        return;
    put(self, self->dialect->strong.open);
    put_words(self, core, is_name);
    put(self, self->dialect->strong.close);
    if (g_str_has_suffix(words, " "))
        put(self, " ");
}

static void put_web_link(const Writer *self, const PfSpan *span)
{
    g_autoptr(GString) markup = g_string_new(NULL);
    Writer piece = *self;

    piece.page = markup;
    put_words(&piece, span->text, FALSE);
    self->dialect->web_link(self->page, span->url, markup->str);
}

static void put_code(const Writer *self, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GString) printable = g_string_new(NULL);

    for (char **line = lines; *line != NULL; line++)
        g_string_append_printf(printable, "%s\n",
                               (char *)pf_arena_own(self->arena, pf_printable(*line), g_free));
    self->dialect->code(self->page, printable->str);
}

static void put_text(const Writer *self, const PfText *text)
{
    for (guint i = 0; text != NULL && i < text->spans->len; i++) {
        const PfSpan *span = &g_array_index(text->spans, PfSpan, i);

        if (span->style == PF_SPAN_STRONG)
            put_strong(self, span->text, FALSE);
        else if (span->style == PF_SPAN_LINK)
            put_web_link(self, span);
        else
            put_words(self, span->text, span->style == PF_SPAN_NAME);
    }
}

/* Writes @anchor (nullable) between @tags, if the dialect has them and the page has the anchor. */
static void put_anchor(const Writer *self, PfTags tags, const char *anchor)
{
    if (tags.open != NULL && anchor != NULL && g_hash_table_contains(self->targets, anchor))
        g_string_append_printf(self->page, "%s%s%s", tags.open, anchor, tags.close);
}

/* Writes "**Lead.** Text Details"; each of the three may be NULL. */
static void put_passage(const Writer *self, PfTags tags, const char *lead, const PfText *text,
                        const char *link)
{
    gboolean has_lead = lead != NULL && *lead != '\0';
    gboolean has_text = text != NULL && text->spans->len > 0;

    if (!has_lead && !has_text)
        return;
    put(self, tags.open);
    if (has_lead)
        put_strong(self, has_text ? pf_arena_printf(self->arena, "%s. ", lead) : lead, FALSE);
    put_text(self, text);
    put_anchor(self, self->dialect->details_link, link);
    put(self, tags.close);
}

static void put_title(const Writer *self, const char *title)
{
    put_passage(self, self->dialect->paragraph, title, NULL, NULL);
}

static void put_caption(const Writer *self, const PfText *caption)
{
    put_passage(self, self->dialect->caption, NULL, caption, NULL);
}

static void put_line(const Writer *self, PfTags tags, const char *words)
{
    if (words != NULL && *words != '\0')
        put_passage(self, tags, NULL, pf_text(self->arena, "%s", words), NULL);
}

static PfTone tone_of(PfColour colour)
{
    switch (colour) {
    case PF_COLOUR_GOOD:
        return PF_TONE_GOOD;
    case PF_COLOUR_WARNING:
        return PF_TONE_WARNING;
    case PF_COLOUR_BAD:
        return PF_TONE_BAD;
    default:
        return PF_TONE_NEUTRAL;
    }
}

static void put_list(const Writer *self, const PfBlock *list)
{
    if (list->items->len == 0)
        return;
    put(self, self->dialect->list.open);
    for (guint i = 0; i < list->items->len; i++) {
        const PfItem *item = list->items->pdata[i];

        put_passage(self, self->dialect->item, item->tag, item->text, item->link);
    }
    put(self, self->dialect->list.close);
}

/* Returns: (transfer full): the markup of @cell's content. */
static char *mark_up_cell(const Writer *self, const PfCell *cell, gboolean is_name)
{
    Writer piece = *self;

    piece.page = g_string_new(NULL);
    for (unsigned i = 0; i < cell->indent; i++)
        put(&piece, INDENT);
    if (cell->strong && cell->text != NULL)
        put_strong(&piece, cell->text, is_name);
    else
        put_words(&piece, cell->text, is_name);
    return g_string_free(piece.page, FALSE);
}

/* A @row of NULL is the header. */
static void put_row(const Writer *self, const PfTable *table, const PfTableRow *row)
{
    put(self, self->dialect->row.open);
    for (guint i = 0; i < table->columns->len; i++) {
        const PfColumn *column = &g_array_index(table->columns, PfColumn, i);
        const PfCell header = {.text = column->title, .value = NAN};
        const PfCell *cell = row != NULL ? row->cells->pdata[i] : &header;
        g_autofree char *markup =
            mark_up_cell(self, cell, row != NULL && column->type == PF_COLUMN_NAME);

        self->dialect->cell(
            self->page,
            (PfWikiCell){markup, row == NULL, column->type == PF_COLUMN_NUMBER, cell->value});
    }
    put(self, self->dialect->row.close);
}

static void put_table(const Writer *self, const PfTable *table)
{
    const PfDialect *dialect = self->dialect;
    PfTags tags =
        table->keeps_order || table->rows->len < 2 ? dialect->table : dialect->sortable_table;

    put_title(self, table->title);
    put(self, tags.open);
    put_row(self, table, NULL);
    if (dialect->end_header != NULL)
        dialect->end_header(self->page, table);
    for (guint i = 0; i < table->rows->len; i++)
        put_row(self, table, table->rows->pdata[i]);
    put(self, tags.close);
    put_caption(self, table->caption);
}

/* A table of one row. */
static void put_facts(const Writer *self, const PfBlock *facts)
{
    PfTable *table = pf_table_new(self->arena, NULL);
    PfTableRow *row = pf_table_add_row(table);

    for (guint i = 0; i < facts->items->len; i++) {
        const PfItem *item = facts->items->pdata[i];
        g_autofree char *figure = pf_text_plain(item->text);

        pf_table_add_column(table, PF_COLUMN_NUMBER, item->tag);
        pf_cell_text(row, figure);
    }
    if (facts->items->len > 0)
        put_table(self, table);
}

static PfWikiPicture picture_of(const Writer *self, const PfBlock *block)
{
    const PfImage *image = g_hash_table_lookup(self->images->by_block, block);
    const PfChart *chart = block->chart;
    const PfCell title = {.text = chart->title != NULL ? chart->title : "Chart"};

    return (PfWikiPicture){image, image->width + 2 * PF_PICTURE_MARGIN,
                           pf_arena_own(self->arena, mark_up_cell(self, &title, FALSE), g_free)};
}

/* A picture holds its chart's title and caption. */
static void put_pictures(const Writer *self, const PfBlock *const *blocks, guint count,
                         guint columns)
{
    g_autoptr(GArray) pictures = g_array_new(FALSE, FALSE, sizeof(PfWikiPicture));

    for (guint i = 0; i < count; i++) {
        if (blocks[i]->chart != NULL)
            g_array_append_vals(pictures, (PfWikiPicture[]){picture_of(self, blocks[i])}, 1);
    }
    if (pictures->len > 0)
        self->dialect->pictures(self->page, (PfWikiPicture *)pictures->data, pictures->len,
                                MAX(columns, 1));
}

/* Writes all of @block but its pictures. */
static void put_prose(const Writer *self, const PfBlock *block)
{
    const PfDialect *dialect = self->dialect;

    put_anchor(self, dialect->anchor, block->anchor);
    switch (block->type) {
    case PF_BLOCK_SECTION:
        put_line(self, dialect->headings[1], block->title);
        break;
    case PF_BLOCK_HEADING:
        put_line(self, dialect->headings[block->level > 1 ? 3 : 2], block->title);
        break;
    case PF_BLOCK_GROUP:
    case PF_BLOCK_GRID:
        put_title(self, block->title);
        put_caption(self, block->text);
        break;
    case PF_BLOCK_PARAGRAPH:
    case PF_BLOCK_CARD:
        put_passage(self, dialect->paragraph, block->title, block->text, block->link);
        break;
    case PF_BLOCK_NOTE:
        put_passage(self, dialect->notes[tone_of(block->colour)], block->title, block->text, NULL);
        break;
    case PF_BLOCK_LIST:
        put_list(self, block);
        break;
    case PF_BLOCK_FACTS:
        put_facts(self, block);
        break;
    case PF_BLOCK_TABLE:
        put_table(self, block->table);
        break;
    case PF_BLOCK_FINDING:
        put_passage(self, dialect->paragraph, block->title, block->text, block->link);
        put_list(self, block);
        break;
    case PF_BLOCK_CODE:
        put_code(self, block->title);
        break;
    case PF_BLOCK_CHART:
        break;
    }
}

static void put_block(const Writer *self, const PfBlock *block, Parts parts)
{
    g_autoptr(GPtrArray) children = pf_printed_children(block);
    gboolean is_grid = block->type == PF_BLOCK_GRID;

    if (parts & PROSE)
        put_prose(self, block);
    for (guint i = 0; i < children->len; i++)
        put_block(self, children->pdata[i], is_grid ? parts & PROSE : parts);
    if ((parts & PICTURES) && is_grid)
        put_pictures(self, (const PfBlock *const *)children->pdata, children->len, block->columns);
    else if (parts & PICTURES)
        put_pictures(self, &block, 1, 1);
}

static void put_summary(const Writer *self, const PfDocument *document)
{
    const PfDialect *dialect = self->dialect;
    g_autofree char *dateline = pf_dateline(document);

    put_line(self, dialect->headings[0], document->title);
    put_line(self, dialect->paragraph, dateline);
    put_line(self, dialect->paragraph, document->description);
    put_block(self, document->verdict, PROSE);
    put_block(self, document->summary, PROSE);
}

static Writer new_writer(PfArena *arena, const PfDialect *dialect)
{
    return (Writer){
        .dialect = dialect,
        .arena = arena,
        .targets = pf_arena_string_table(arena),
        .page = g_string_new(NULL),
    };
}

GBytes *pf_wiki_render(const PfDocument *document, const PfImages *images, const PfDialect *dialect)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    Writer writer = new_writer(arena, dialect);

    writer.images = images;
    pf_printed_anchors(document, writer.targets);
    put_summary(&writer, document);
    put(&writer, dialect->end_of_summary);
    put_block(&writer, document->summary, PICTURES);
    for (guint i = 0; i < document->sections->len; i++)
        put_block(&writer, document->sections->pdata[i], PROSE | PICTURES);
    return g_string_free_to_bytes(writer.page);
}

GBytes *pf_wiki_render_summary(const PfDocument *document, const PfDialect *dialect)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    const Writer writer = new_writer(arena, dialect);

    put_summary(&writer, document);
    return g_string_free_to_bytes(writer.page);
}

char *pf_wiki_render_block(const PfBlock *block, const PfDialect *dialect)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    const Writer writer = new_writer(arena, dialect);

    put_block(&writer, block, PROSE);
    return g_string_free(writer.page, FALSE);
}
