#include "output/pdf/figures.h"

#include "output/pdf/prose.h"
#include "output/printed.h"

#include <math.h>

#define CARD_RADIUS 6.0
/* A line of text has this much blank above and below its letters. */
#define LINE_BLANK 3.0
#define PICTURE_SPACE 4.0
#define LIKE_HEIGHTS 30.0
#define ROW_SPACE 14.0
#define MOST_TITLE_LINES 3
#define MOST_TEXT_LINES 16

static const PfProseStyle card_text_style = {{11.5, FALSE}, 16, PF_COLOUR_INK};
static const PfProseStyle small_title_style = {{11.5, TRUE}, 16, PF_COLOUR_INK};
static const PfProseStyle subtitle_style = {{10.5, TRUE}, 20, PF_COLOUR_MUTED};

/* One chart or card of a row. */
typedef struct {
    const PfBlock *block;
    double left, width;
    PfProse *title;
    PfProse *text;     /* a card's, above the picture */
    PfProse *subtitle; /* the title of a card's chart */
    const PfScene *scene;
    PfProse *caption;
} Figure;

static gboolean is_card(const Figure *figure)
{
    return figure->block->type == PF_BLOCK_CARD;
}

static double padding_of(const Figure *figure)
{
    return is_card(figure) ? PF_CARD_PADDING : 0;
}

static double vertical_padding_of(const Figure *figure)
{
    return is_card(figure) ? PF_CARD_PADDING - LINE_BLANK : 0;
}

static Figure prepare(PfFlow *flow, const PfBlock *block, double left, double width)
{
    Figure figure = {block, left, width};
    const PfChart *chart = block->chart;
    double inner = width - 2 * padding_of(&figure);
    gboolean stands_alone = chart != NULL && !is_card(&figure);
    const char *title = stands_alone ? chart->title : block->title;

    if (stands_alone && width < PF_CONTENT_WIDTH)
        figure.title = pf_prose_new_elided(flow, title, small_title_style, inner);
    else
        figure.title = pf_prose_new_plain(flow, title, pf_title_style, inner);
    figure.text = pf_prose_new(flow, block->text, card_text_style, inner);
    figure.subtitle = pf_prose_new_elided(
        flow, chart != NULL && !stands_alone ? chart->title : NULL, subtitle_style, inner);
    figure.caption =
        pf_prose_new(flow, chart != NULL ? chart->caption : NULL, pf_caption_style, inner);
    pf_prose_limit(figure.title, MOST_TITLE_LINES);
    pf_prose_limit(figure.text, MOST_TEXT_LINES);
    pf_prose_limit(figure.caption, MOST_TEXT_LINES);
    if (chart != NULL)
        figure.scene = pf_scene_cache_get(flow->scenes, chart, inner);
    return figure;
}

static double head_height(const Figure *figure)
{
    return vertical_padding_of(figure) + pf_prose_height(figure->title) +
           pf_prose_height(figure->text) + pf_prose_height(figure->subtitle) + PICTURE_SPACE;
}

static gboolean has_link(const PfFlow *flow, const Figure *figure)
{
    return pf_flow_reaches(flow, figure->block->link);
}

static double foot_height(const PfFlow *flow, const Figure *figure)
{
    double text =
        pf_prose_height(figure->caption) + (has_link(flow, figure) ? card_text_style.leading : 0);

    return (text > 0 ? PICTURE_SPACE + text : 0) + vertical_padding_of(figure);
}

/* The captions of a row line up, except below a chart that is much shorter than the tallest. */
static void set_caption(PfLineBox *line_box, const Figure *figure, double x)
{
    double own = figure->scene == NULL ? 0 : figure->scene->height;
    gboolean hangs = line_box->picture_height - own > LIKE_HEIGHTS;
    guint first = line_box->marks->len;

    pf_prose_set(figure->caption, line_box, x,
                 line_box->picture_top + (hangs ? own : line_box->picture_height) + PICTURE_SPACE);
    for (guint i = first; hangs && i < line_box->marks->len; i++)
        g_array_index(line_box->marks, PfMark, i).hangs_from = own;
}

static void set_figure(const PfFlow *flow, PfLineBox *line_box, const Figure *figure)
{
    PfPageBox whole = {figure->left, 0, figure->width, line_box->height};
    double x = figure->left + padding_of(figure);
    double y = vertical_padding_of(figure);

    y += pf_prose_set(figure->title, line_box, x, y);
    pf_prose_set(figure->text, line_box, x, y);
    pf_prose_set(figure->subtitle, line_box, x, line_box->picture_top - subtitle_style.leading);
    if (figure->scene != NULL) {
        PfPageBox box = {x, line_box->picture_top, figure->scene->width, figure->scene->height};

        pf_line_box_add(line_box, (PfMark){PF_MARK_SCENE, box, .scene = figure->scene});
    }
    set_caption(line_box, figure, x);
    if (has_link(flow, figure)) {
        y = line_box->height - vertical_padding_of(figure) - card_text_style.leading;
        pf_set_reference(line_box, card_text_style, x, y, "Details", figure->block->link);
        pf_line_box_link(line_box, (PfPageBox){x, y, figure->text->width, card_text_style.leading},
                         figure->block->link);
    }
    if (is_card(figure))
        pf_line_box_add(line_box, (PfMark){PF_MARK_FRAME, whole, PF_COLOUR_GRID, 1, CARD_RADIUS});
}

static void add_row(PfFlow *flow, const PfBlock *const *blocks, guint count, guint columns)
{
    double width = pf_grid_column_width(PF_CONTENT_WIDTH, columns);
    g_autofree Figure *figures = g_new(Figure, count);
    PfLineBox *line_box = pf_flow_add(flow);
    double foot = 0;

    for (guint i = 0; i < count; i++) {
        figures[i] = prepare(flow, blocks[i], i * (width + PF_GRID_GAP), width);
        line_box->picture_top = fmax(line_box->picture_top, head_height(&figures[i]));
        if (figures[i].scene != NULL)
            line_box->picture_height = fmax(line_box->picture_height, figures[i].scene->height);
        foot = fmax(foot, foot_height(flow, &figures[i]));
    }
    line_box->height = line_box->picture_top + line_box->picture_height + foot;
    for (guint i = 0; i < count; i++)
        set_figure(flow, line_box, &figures[i]);
}

void pf_flow_figure(PfFlow *flow, const PfBlock *block)
{
    pf_flow_space(flow, PF_FIGURE_SPACE);
    add_row(flow, &block, 1, 1);
    pf_flow_space(flow, PF_FIGURE_SPACE);
}

void pf_flow_grid(PfFlow *flow, const PfBlock *grid)
{
    g_autoptr(GPtrArray) children = pf_printed_children(grid);
    const PfBlock *const *shown = (const PfBlock *const *)children->pdata;
    guint columns = MAX(grid->columns, 1);
    guint count = children->len;

    pf_flow_space(flow, PF_FIGURE_SPACE);
    pf_flow_title(flow, grid->title);
    pf_prose_flow(pf_prose_new(flow, grid->text, pf_caption_style, PF_CONTENT_WIDTH), 0);
    if (grid->title != NULL || grid->text != NULL)
        pf_flow_end_title(flow, PF_TEXT_SPACE);

    for (guint first = 0; first < count; first += columns) {
        guint in_row = MIN(columns, count - first);

        for (guint i = 0; i < in_row; i++)
            pf_flow_anchor(flow, shown[first + i]->anchor);
        pf_flow_space(flow, ROW_SPACE);
        add_row(flow, shown + first, in_row, columns);
    }
    pf_flow_space(flow, PF_FIGURE_SPACE);
}
