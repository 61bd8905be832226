#include "output/pdf/blocks.h"

#include "output/pdf/callouts.h"
#include "output/pdf/figures.h"
#include "output/pdf/prose.h"
#include "output/pdf/tables.h"
#include "output/printed.h"

#define RULE_SPACE 6.0
#define MASTHEAD_SPACE 2.0
#define LONG_TITLE_LINES 2
#define MOST_HEADING_LINES 6

typedef struct {
    PfTextStyle text;
    double above, below;
} HeadingStyle;

/* By level: a section, two levels of headings, and a group's title. */
static const HeadingStyle heading_styles[] = {
    {{{19, TRUE}, 25, PF_COLOUR_INK}, 30, 12},
    {{{15, TRUE}, 20, PF_COLOUR_INK}, 22, 7},
    {{{13, TRUE}, 18, PF_COLOUR_INK}, 18, 5},
    {{{11.5, TRUE}, 16, PF_COLOUR_MUTED}, 16, 5},
};
#define GROUP_LEVEL 3U

static const PfTextStyle kicker_style = {{10, TRUE}, 14, PF_COLOUR_MUTED};
static const PfTextStyle report_title_style = {{26, TRUE}, 32, PF_COLOUR_INK};
static const PfTextStyle long_title_style = {{19, TRUE}, 24, PF_COLOUR_INK};
static const PfTextStyle dateline_style = {{12.5, FALSE}, 18, PF_COLOUR_MUTED};

static void flow_heading(PfGalley *galley, const char *title, unsigned level)
{
    const HeadingStyle *style = &heading_styles[level];
    PfProse *prose = pf_prose_new_plain(galley, title, style->text, PF_CONTENT_WIDTH);

    pf_galley_begin_topic(galley);
    if (galley->after_title && level <= pf_galley_last(galley)->heading_level) {
        /* The heading above has nothing below it. */
        pf_galley_last(galley)->keeps_with_next = FALSE;
        galley->after_title = FALSE;
    }
    pf_galley_space(galley, style->above);

    PfSlab *slab = pf_galley_add(galley);
    slab->height = pf_prose_set(pf_prose_limit(prose, MOST_HEADING_LINES), slab, 0, 0);
    if (level == 0) {
        slab->height += RULE_SPACE;
        pf_slab_rule(slab, slab->height, 1, PF_COLOUR_FAINT);
    }
    slab->heading_level = level;
    slab->bookmark = level < GROUP_LEVEL ? title : NULL;
    pf_galley_end_title(galley, style->below);
}

static void flow_paragraph(PfGalley *galley, const PfText *text)
{
    pf_galley_space(galley, PF_TEXT_SPACE);
    pf_prose_flow(pf_prose_new(galley, text, pf_body_style, PF_CONTENT_WIDTH), 0);
    pf_galley_space(galley, PF_TEXT_SPACE);
}

static PfRole role_of(const PfBlock *block)
{
    switch (block->type) {
    case PF_BLOCK_CHART:
    case PF_BLOCK_GRID:
        return PF_ROLE_FIGURE;
    case PF_BLOCK_TABLE:
        return PF_ROLE_TABLE;
    case PF_BLOCK_PARAGRAPH:
    case PF_BLOCK_NOTE:
    case PF_BLOCK_LIST:
    case PF_BLOCK_FACTS:
        return PF_ROLE_TEXT;
    default:
        return PF_ROLE_FIXED;
    }
}

static void flow_block(gpointer data, gpointer galley)
{
    const PfBlock *block = data;
    g_autoptr(GPtrArray) children = pf_printed_children(block);

    pf_galley_begin_block(galley, role_of(block));
    pf_galley_anchor(galley, block->anchor);
    switch (block->type) {
    case PF_BLOCK_SECTION:
    case PF_BLOCK_GROUP:
        if (block->title != NULL)
            flow_heading(galley, block->title, block->type == PF_BLOCK_GROUP ? GROUP_LEVEL : 0);
        g_ptr_array_foreach(children, flow_block, galley);
        if (block->title != NULL)
            pf_galley_begin_topic(galley);
        break;
    case PF_BLOCK_GRID:
        pf_flow_grid(galley, block);
        break;
    case PF_BLOCK_HEADING:
        flow_heading(galley, block->title, block->level > 1 ? 2 : 1);
        break;
    case PF_BLOCK_PARAGRAPH:
        flow_paragraph(galley, block->text);
        break;
    case PF_BLOCK_NOTE:
        pf_flow_note(galley, block);
        break;
    case PF_BLOCK_LIST:
        pf_flow_list(galley, block);
        break;
    case PF_BLOCK_FACTS:
        pf_flow_facts(galley, block);
        break;
    case PF_BLOCK_TABLE:
        pf_flow_table(galley, block->table);
        break;
    case PF_BLOCK_CHART:
    case PF_BLOCK_CARD:
        pf_flow_figure(galley, block);
        break;
    }
}

static void set_logo(PfGalley *galley)
{
    const PfLogo *logo = pf_theme_logo(pf_studio_theme(galley->studio));
    if (logo == NULL)
        return;

    PfSlab *slab = pf_galley_add(galley);
    slab->height = logo->height;
    pf_slab_add(slab, (PfMark){PF_MARK_LOGO});
    pf_galley_space(galley, PF_TEXT_SPACE);
}

static void flow_masthead(PfGalley *galley, const PfDocument *document)
{
    const double width = PF_CONTENT_WIDTH;
    PfProse *title = pf_prose_new_plain(galley, document->title, report_title_style, width);
    const char *dateline = pf_arena_own(galley->arena, pf_dateline(document), g_free);

    if (pf_prose_line_count(title) > LONG_TITLE_LINES)
        title = pf_prose_new_plain(galley, document->title, long_title_style, width);

    galley->next->bookmark = "Summary";
    set_logo(galley);
    pf_prose_flow(pf_prose_new_plain(galley, "PERFORMANCE REPORT", kicker_style, width), 0);
    pf_galley_space(galley, MASTHEAD_SPACE);
    pf_prose_flow(pf_prose_limit(title, MOST_HEADING_LINES), 0);
    pf_galley_space(galley, MASTHEAD_SPACE);
    pf_prose_flow(pf_prose_new_plain(galley, dateline, dateline_style, width), 0);
    pf_galley_space(galley, RULE_SPACE);
    pf_prose_flow(pf_prose_new_plain(galley, document->description, pf_body_style, width), 0);
}

void pf_flow_document(PfGalley *galley, const PfDocument *document)
{
    pf_printed_anchors(document, galley->targets);
    flow_masthead(galley, document);
    pf_galley_anchor(galley, document->verdict->anchor);
    pf_flow_verdict(galley, document->verdict);
    flow_block(document->summary, galley);
    galley->front_count = galley->slabs->len;
    g_ptr_array_foreach(document->sections, flow_block, galley);
}
