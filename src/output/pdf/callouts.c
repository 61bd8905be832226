#include "output/pdf/callouts.h"

#include "output/pdf/prose.h"

#include <math.h>

#define BLOCK_SPACE 12.0

#define BANNER_STRENGTH 0.08
#define BANNER_INSET 14.0
#define WORD_GAP 10.0
#define WIDEST_WORD 190.0
/* A longer note becomes several boxes, so that pages can break between them. */
#define MOST_BANNER_LINES 14U

#define PILL_STRENGTH 0.12
#define PILL_PADDING 7.0
#define WIDEST_TAG 130.0
#define BULLET_SIZE 4.0
#define BULLET_ROOM 14.0
#define ITEM_SPACE 5.0
#define REFERENCE_GAP 6.0
#define REFERENCE_ROOM 42.0

#define MOST_TILES 6U
#define TILE_GAP 8.0
#define TILE_PADDING 10.0
#define TILE_RADIUS 5.0
#define FIGURE_BLANK 2.0 /* above the digits, within their line */
#define SMALLEST_FIGURE 11.0
#define MOST_LABEL_LINES 4

typedef struct {
    double word_size, text_size, leading;
    double padding; /* above and below */
    double bar;
} BannerStyle;

static const BannerStyle verdict_style = {15, 13, 19, 11, 4};
static const BannerStyle note_style = {11.5, 11.5, 16.5, 7, 3};
static const PfProseStyle tag_style = {{10, TRUE}, 15};
static const PfProseStyle figure_style = {{18, TRUE}, 23, PF_COLOUR_INK};
static const PfProseStyle label_style = {{10.5, FALSE}, 14, PF_COLOUR_MUTED};

static double width_up_to(const PfFlow *flow, PfFont font, const char *text, double most)
{
    return text == NULL ? 0 : fmin(pf_typesetter_width(flow->typesetter, font, text), most);
}

/* Wraps the text of @item so that its last line has room for a page number, if it has a link. */
static PfProse *wrap_item(PfFlow *flow, const PfItem *item, double width)
{
    PfProse *prose = pf_prose_new(flow, item->text, pf_body_style, width);

    if (pf_flow_reaches(flow, item->link) && pf_prose_last_width(prose) + REFERENCE_ROOM > width)
        return pf_prose_new(flow, item->text, pf_body_style, width - REFERENCE_ROOM);
    return prose;
}

static void flow_banner(PfFlow *flow, const PfBlock *note, BannerStyle style)
{
    PfColour colour = pf_colour_or(note->colour, PF_COLOUR_MUTED);
    PfProseStyle word_style = {{style.word_size, TRUE}, style.leading, colour};
    PfProseStyle text_style = {{style.text_size}, style.leading, PF_COLOUR_INK, .on_tint = TRUE};
    double word_width = width_up_to(flow, word_style.font, note->title, WIDEST_WORD);
    double text_x = BANNER_INSET + (word_width > 0 ? word_width + WORD_GAP : 0);
    PfProse *word = pf_prose_new_elided(flow, note->title, word_style, word_width);
    PfProse *text =
        pf_prose_new(flow, note->text, text_style, PF_CONTENT_WIDTH - BANNER_INSET - text_x);
    guint lines = pf_prose_line_count(text);
    /* The larger word shares the sentence's baseline. */
    double lift = pf_baseline(word_style) - pf_baseline(text_style);

    for (guint first = 0; first < MAX(lines, pf_prose_line_count(word));
         first += MOST_BANNER_LINES) {
        guint count = MIN(lines - first, MOST_BANNER_LINES);
        PfPageBox box = {0, 0, PF_CONTENT_WIDTH, MAX(count, 1) * style.leading + 2 * style.padding};

        pf_flow_space(flow, BLOCK_SPACE);
        PfLineBox *line_box = pf_flow_add(flow);
        line_box->height = box.height;
        pf_line_box_fill(line_box, box, colour, BANNER_STRENGTH, 0);
        pf_line_box_fill(line_box, (PfPageBox){0, 0, style.bar, box.height}, colour, 1, 0);
        if (first == 0)
            pf_prose_set(word, line_box, BANNER_INSET, style.padding - lift);
        for (guint i = 0; i < count; i++)
            pf_prose_set_line(text, first + i, line_box, text_x, style.padding + i * style.leading);
    }
    pf_flow_space(flow, BLOCK_SPACE);
}

void pf_flow_verdict(PfFlow *flow, const PfBlock *verdict)
{
    flow_banner(flow, verdict, verdict_style);
}

void pf_flow_note(PfFlow *flow, const PfBlock *note)
{
    flow_banner(flow, note, note_style);
}

/* Sets the pill, @tag_width wide inside, or the bullet that stands before @item. */
static void set_marker(PfFlow *flow, PfLineBox *line_box, const PfItem *item, double tag_width)
{
    PfColour colour = pf_colour_or(item->colour, PF_COLOUR_MUTED);

    if (item->tag == NULL) {
        double x = tag_width > 0 ? tag_width + 2 * PILL_PADDING - BULLET_SIZE : BULLET_SIZE / 2;
        PfPageBox dot = {x, (line_box->height - BULLET_SIZE) / 2, BULLET_SIZE, BULLET_SIZE};

        pf_line_box_fill(line_box, dot, colour, 1, BULLET_SIZE / 2);
        return;
    }

    PfProseStyle style = {tag_style.font, tag_style.leading, colour};
    PfPageBox pill = {0, (line_box->height - style.leading) / 2, tag_width + 2 * PILL_PADDING,
                      style.leading};
    double width = width_up_to(flow, style.font, item->tag, tag_width);

    pf_line_box_fill(line_box, pill, colour, PILL_STRENGTH, pill.height / 2);
    pf_prose_set(pf_prose_new_elided(flow, item->tag, style, width), line_box,
                 (pill.width - width) / 2, pill.y);
}

static void flow_item(PfFlow *flow, const PfItem *item, double tag_width)
{
    double x = tag_width > 0 ? tag_width + 2 * PILL_PADDING + WORD_GAP : BULLET_ROOM;
    double width = PF_CONTENT_WIDTH - x;
    PfProse *text = wrap_item(flow, item, width);
    guint first = flow->line_boxes->len;

    if (pf_prose_line_count(text) == 0)
        return;

    /* The marker goes on first, so that its word is read before the sentence. */
    flow->next->height = pf_body_style.leading;
    set_marker(flow, flow->next, item, tag_width);
    pf_prose_flow(text, x);
    if (!pf_flow_reaches(flow, item->link))
        return;
    pf_set_reference(pf_flow_last(flow), pf_body_style,
                     x + pf_prose_last_width(text) + REFERENCE_GAP, 0, "", item->link);
    for (guint i = first; i < flow->line_boxes->len; i++)
        pf_line_box_link(g_ptr_array_index(flow->line_boxes, i),
                         (PfPageBox){x, 0, width, pf_body_style.leading}, item->link);
}

void pf_flow_list(PfFlow *flow, const PfBlock *list)
{
    double tag_width = 0;

    for (guint i = 0; i < list->items->len; i++) {
        const PfItem *item = g_ptr_array_index(list->items, i);

        tag_width = fmax(tag_width, width_up_to(flow, tag_style.font, item->tag, WIDEST_TAG));
    }
    pf_flow_space(flow, PF_TEXT_SPACE);
    for (guint i = 0; i < list->items->len; i++) {
        pf_flow_space(flow, ITEM_SPACE);
        flow_item(flow, g_ptr_array_index(list->items, i), tag_width);
    }
    pf_flow_space(flow, PF_TEXT_SPACE);
}

/* Returns: the height of the tile's text. A long figure is set smaller before it is elided. */
static double set_tile(PfFlow *flow, PfLineBox *line_box, const PfItem *item, double x,
                       double width)
{
    g_autofree char *figure = pf_text_plain(item->text);
    PfProseStyle style = figure_style;
    double natural = pf_typesetter_width(flow->typesetter, style.font, figure);
    PfProse *label = pf_prose_new_plain(flow, item->tag, label_style, width);
    double top = TILE_PADDING - FIGURE_BLANK;

    if (natural > width)
        style.font.size = fmax(SMALLEST_FIGURE, floor(style.font.size * width / natural));
    pf_prose_set(pf_prose_new_elided(flow, figure, style, width), line_box, x, top);
    pf_prose_set(pf_prose_limit(label, MOST_LABEL_LINES), line_box, x, top + style.leading);
    return top + style.leading + pf_prose_height(label) + TILE_PADDING;
}

static void add_tiles(PfFlow *flow, const PfItem *const *items, guint count, double width)
{
    PfLineBox *line_box = pf_flow_add(flow);

    for (guint i = 0; i < count; i++) {
        double x = i * (width + TILE_GAP) + TILE_PADDING;

        line_box->height =
            fmax(line_box->height, set_tile(flow, line_box, items[i], x, width - 2 * TILE_PADDING));
    }
    for (guint i = 0; i < count; i++) {
        PfPageBox tile = {i * (width + TILE_GAP), 0, width, line_box->height};

        pf_line_box_fill(line_box, tile, PF_COLOUR_PANEL, 1, TILE_RADIUS);
    }
}

void pf_flow_facts(PfFlow *flow, const PfBlock *facts)
{
    guint count = facts->items->len;

    if (count == 0)
        return;

    guint rows = (count + MOST_TILES - 1) / MOST_TILES;
    guint columns = (count + rows - 1) / rows;
    double width = (PF_CONTENT_WIDTH - (columns - 1) * TILE_GAP) / columns;

    pf_flow_space(flow, BLOCK_SPACE);
    for (guint first = 0; first < count; first += columns) {
        pf_flow_space(flow, TILE_GAP);
        add_tiles(flow, (const PfItem *const *)facts->items->pdata + first,
                  MIN(columns, count - first), width);
    }
    pf_flow_space(flow, BLOCK_SPACE);
}
