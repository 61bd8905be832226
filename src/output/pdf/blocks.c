#include "output/pdf/blocks.h"

#include "output/pdf/callouts.h"
#include "output/pdf/figures.h"
#include "output/pdf/findings.h"
#include "output/pdf/prose.h"
#include "output/pdf/tables.h"
#include "output/printed.h"

#define RULE_SPACE 6.0
#define MASTHEAD_SPACE 2.0
#define LONG_TITLE_LINES 2
#define MOST_HEADING_LINES 6

typedef struct {
    PfProseStyle text;
    double above, below;
} HeadingStyle;

/* By level: a section, and two levels of headings. */
static const HeadingStyle heading_styles[] = {
    {{{19, TRUE}, 25, PF_COLOUR_INK}, 30, 12},
    {{{15, TRUE}, 20, PF_COLOUR_INK}, 22, 7},
    {{{13, TRUE}, 18, PF_COLOUR_INK}, 18, 5},
};

static const PfProseStyle kicker_style = {{10, TRUE}, 14, PF_COLOUR_MUTED};
static const PfProseStyle report_title_style = {{26, TRUE}, 32, PF_COLOUR_INK};
static const PfProseStyle long_title_style = {{19, TRUE}, 24, PF_COLOUR_INK};
static const PfProseStyle dateline_style = {{12.5, FALSE}, 18, PF_COLOUR_MUTED};

static void flow_heading(PfFlow *flow, const char *title, unsigned level)
{
    const HeadingStyle *style = &heading_styles[level];
    PfProse *prose = pf_prose_new_plain(flow, title, style->text, PF_CONTENT_WIDTH);

    pf_flow_begin_topic(flow);
    if (flow->after_title && level <= pf_flow_last(flow)->heading_level) {
        /* The heading above has nothing below it. */
        pf_flow_last(flow)->keeps_with_next = FALSE;
        flow->after_title = FALSE;
    }
    pf_flow_space(flow, style->above);

    PfLineBox *line_box = pf_flow_add(flow);
    line_box->height = pf_prose_set(pf_prose_limit(prose, MOST_HEADING_LINES), line_box, 0, 0);
    if (level == 0) {
        line_box->height += RULE_SPACE;
        pf_line_box_rule(line_box, line_box->height, 1, PF_COLOUR_FAINT);
    }
    line_box->heading_level = level;
    line_box->bookmark = title;
    pf_flow_end_title(flow, style->below);
}

static void flow_paragraph(PfFlow *flow, const PfText *text)
{
    pf_flow_space(flow, PF_TEXT_SPACE);
    pf_prose_flow(pf_prose_new(flow, text, pf_body_style, PF_CONTENT_WIDTH), 0);
    pf_flow_space(flow, PF_TEXT_SPACE);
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

static void flow_block(gpointer data, gpointer flow)
{
    const PfBlock *block = data;
    g_autoptr(GPtrArray) children = pf_printed_children(block);

    pf_flow_begin_block(flow, role_of(block));
    pf_flow_anchor(flow, block->anchor);
    switch (block->type) {
    case PF_BLOCK_SECTION:
        flow_heading(flow, block->title, 0);
        g_ptr_array_foreach(children, flow_block, flow);
        pf_flow_begin_topic(flow);
        break;
    case PF_BLOCK_GROUP:
        g_ptr_array_foreach(children, flow_block, flow);
        break;
    case PF_BLOCK_GRID:
        pf_flow_grid(flow, block);
        break;
    case PF_BLOCK_HEADING:
        flow_heading(flow, block->title, block->level > 1 ? 2 : 1);
        break;
    case PF_BLOCK_PARAGRAPH:
        flow_paragraph(flow, block->text);
        break;
    case PF_BLOCK_NOTE:
        pf_flow_note(flow, block);
        break;
    case PF_BLOCK_LIST:
        pf_flow_list(flow, block);
        break;
    case PF_BLOCK_FACTS:
        pf_flow_facts(flow, block);
        break;
    case PF_BLOCK_TABLE:
        pf_flow_table(flow, block->table);
        break;
    case PF_BLOCK_CHART:
    case PF_BLOCK_CARD:
        pf_flow_figure(flow, block);
        break;
    case PF_BLOCK_FINDING:
        pf_flow_finding(flow, block);
        break;
    case PF_BLOCK_CODE:
        pf_flow_code(flow, block);
        break;
    }
}

static void set_logo(PfFlow *flow)
{
    const PfLogo *logo = pf_theme_logo(pf_scene_cache_theme(flow->scenes));
    if (logo == NULL)
        return;

    PfLineBox *line_box = pf_flow_add(flow);
    line_box->height = logo->height;
    pf_line_box_add(line_box, (PfMark){PF_MARK_LOGO});
    pf_flow_space(flow, PF_TEXT_SPACE);
}

static void flow_masthead(PfFlow *flow, const PfDocument *document)
{
    const double width = PF_CONTENT_WIDTH;
    PfProse *title = pf_prose_new_plain(flow, document->title, report_title_style, width);
    const char *dateline = pf_arena_own(flow->arena, pf_dateline(document), g_free);

    if (pf_prose_line_count(title) > LONG_TITLE_LINES)
        title = pf_prose_new_plain(flow, document->title, long_title_style, width);

    flow->next->bookmark = "Summary";
    set_logo(flow);
    pf_prose_flow(pf_prose_new_plain(flow, "PERFORMANCE REPORT", kicker_style, width), 0);
    pf_flow_space(flow, MASTHEAD_SPACE);
    pf_prose_flow(pf_prose_limit(title, MOST_HEADING_LINES), 0);
    pf_flow_space(flow, MASTHEAD_SPACE);
    pf_prose_flow(pf_prose_new_plain(flow, dateline, dateline_style, width), 0);
    pf_flow_space(flow, RULE_SPACE);
    pf_prose_flow(pf_prose_new_plain(flow, document->description, pf_body_style, width), 0);
}

void pf_flow_document(PfFlow *flow, const PfDocument *document)
{
    pf_printed_anchors(document, flow->targets);
    flow_masthead(flow, document);
    pf_flow_anchor(flow, document->verdict->anchor);
    pf_flow_verdict(flow, document->verdict);
    flow_block(document->summary, flow);
    flow->front_count = flow->line_boxes->len;
    g_ptr_array_foreach(document->sections, flow_block, flow);
}
