#include "output/pdf/figures.h"

#include "output/pdf/prose.h"
#include "output/printed.h"

#include <math.h>

#define CARD_PADDING 14.0
#define CARD_RADIUS 6.0
/* A line of text has this much blank above and below its letters. */
#define LINE_BLANK 3.0
#define PICTURE_SPACE 4.0
#define LIKE_HEIGHTS 30.0
#define ROW_SPACE 14.0
#define MOST_TITLE_LINES 3
#define MOST_TEXT_LINES 16

static const PfTextStyle card_text_style = {{11.5, FALSE}, 16, PF_COLOUR_INK};
static const PfTextStyle small_title_style = {{11.5, TRUE}, 16, PF_COLOUR_INK};
static const PfTextStyle subtitle_style = {{10.5, TRUE}, 20, PF_COLOUR_MUTED};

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
    return is_card(figure) ? CARD_PADDING : 0;
}

static double vertical_padding_of(const Figure *figure)
{
    return is_card(figure) ? CARD_PADDING - LINE_BLANK : 0;
}

static Figure prepare(PfGalley *galley, const PfBlock *block, double left, double width)
{
    Figure figure = {block, left, width};
    const PfChart *chart = block->chart;
    double inner = width - 2 * padding_of(&figure);
    gboolean stands_alone = chart != NULL && !is_card(&figure);
    const char *title = stands_alone ? chart->title : block->title;

    if (stands_alone && width < PF_CONTENT_WIDTH)
        figure.title = pf_prose_new_elided(galley, title, small_title_style, inner);
    else
        figure.title = pf_prose_new_plain(galley, title, pf_title_style, inner);
    figure.text = pf_prose_new(galley, block->text, card_text_style, inner);
    figure.subtitle = pf_prose_new_elided(
        galley, chart != NULL && !stands_alone ? chart->title : NULL, subtitle_style, inner);
    figure.caption =
        pf_prose_new(galley, chart != NULL ? chart->caption : NULL, pf_caption_style, inner);
    pf_prose_limit(figure.title, MOST_TITLE_LINES);
    pf_prose_limit(figure.text, MOST_TEXT_LINES);
    pf_prose_limit(figure.caption, MOST_TEXT_LINES);
    if (chart != NULL)
        figure.scene = pf_studio_scene(galley->studio, chart, inner);
    return figure;
}

static double head_height(const Figure *figure)
{
    return vertical_padding_of(figure) + pf_prose_height(figure->title) +
           pf_prose_height(figure->text) + pf_prose_height(figure->subtitle) + PICTURE_SPACE;
}

static gboolean has_link(const PfGalley *galley, const Figure *figure)
{
    return pf_galley_reaches(galley, figure->block->link);
}

static double foot_height(const PfGalley *galley, const Figure *figure)
{
    double text =
        pf_prose_height(figure->caption) + (has_link(galley, figure) ? card_text_style.leading : 0);

    return (text > 0 ? PICTURE_SPACE + text : 0) + vertical_padding_of(figure);
}

/* The captions of a row line up, except below a chart that is much shorter than the tallest. */
static void set_caption(PfSlab *slab, const Figure *figure, double x)
{
    double own = figure->scene == NULL ? 0 : pf_scene_height(figure->scene);
    gboolean hangs = slab->picture_height - own > LIKE_HEIGHTS;
    guint first = slab->marks->len;

    pf_prose_set(figure->caption, slab, x,
                 slab->picture_top + (hangs ? own : slab->picture_height) + PICTURE_SPACE);
    for (guint i = first; hangs && i < slab->marks->len; i++)
        g_array_index(slab->marks, PfMark, i).hangs_from = own;
}

static void set_figure(const PfGalley *galley, PfSlab *slab, const Figure *figure)
{
    PfBox whole = {figure->left, 0, figure->width, slab->height};
    double x = figure->left + padding_of(figure);
    double y = vertical_padding_of(figure);

    y += pf_prose_set(figure->title, slab, x, y);
    pf_prose_set(figure->text, slab, x, y);
    pf_prose_set(figure->subtitle, slab, x, slab->picture_top - subtitle_style.leading);
    if (figure->scene != NULL) {
        PfBox box = {x, slab->picture_top, pf_scene_width(figure->scene),
                     pf_scene_height(figure->scene)};

        pf_slab_add(slab, (PfMark){PF_MARK_SCENE, box, .scene = figure->scene});
    }
    set_caption(slab, figure, x);
    if (has_link(galley, figure)) {
        y = slab->height - vertical_padding_of(figure) - card_text_style.leading;
        pf_set_reference(slab, card_text_style, x, y, "Details", figure->block->link);
        pf_slab_link(slab, (PfBox){x, y, figure->text->width, card_text_style.leading},
                     figure->block->link);
    }
    if (is_card(figure))
        pf_slab_add(slab, (PfMark){PF_MARK_FRAME, whole, PF_COLOUR_GRID, 1, CARD_RADIUS});
}

static void add_row(PfGalley *galley, const PfBlock *const *blocks, guint count, guint columns)
{
    double width = (PF_CONTENT_WIDTH - (columns - 1) * PF_GRID_GAP) / columns;
    g_autofree Figure *figures = g_new(Figure, count);
    PfSlab *slab = pf_galley_add(galley);
    double foot = 0;

    for (guint i = 0; i < count; i++) {
        figures[i] = prepare(galley, blocks[i], i * (width + PF_GRID_GAP), width);
        slab->picture_top = fmax(slab->picture_top, head_height(&figures[i]));
        if (figures[i].scene != NULL)
            slab->picture_height = fmax(slab->picture_height, pf_scene_height(figures[i].scene));
        foot = fmax(foot, foot_height(galley, &figures[i]));
    }
    slab->height = slab->picture_top + slab->picture_height + foot;
    for (guint i = 0; i < count; i++)
        set_figure(galley, slab, &figures[i]);
}

void pf_flow_figure(PfGalley *galley, const PfBlock *block)
{
    pf_galley_space(galley, PF_FIGURE_SPACE);
    add_row(galley, &block, 1, 1);
    pf_galley_space(galley, PF_FIGURE_SPACE);
}

void pf_flow_grid(PfGalley *galley, const PfBlock *grid)
{
    g_autoptr(GPtrArray) children = pf_printed_children(grid);
    const PfBlock *const *shown = (const PfBlock *const *)children->pdata;
    guint columns = MAX(grid->columns, 1);
    guint count = children->len;

    pf_galley_space(galley, PF_FIGURE_SPACE);
    pf_flow_title(galley, grid->title);
    pf_prose_flow(pf_prose_new(galley, grid->text, pf_caption_style, PF_CONTENT_WIDTH), 0);
    if (grid->title != NULL || grid->text != NULL)
        pf_galley_end_title(galley, PF_TEXT_SPACE);

    for (guint first = 0; first < count; first += columns) {
        guint in_row = MIN(columns, count - first);

        for (guint i = 0; i < in_row; i++)
            pf_galley_anchor(galley, shown[first + i]->anchor);
        pf_galley_space(galley, ROW_SPACE);
        add_row(galley, shown + first, in_row, columns);
    }
    pf_galley_space(galley, PF_FIGURE_SPACE);
}
