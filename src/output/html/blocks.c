#include "output/html/blocks.h"

#include "chart/paint.h"
#include "chart/readout.h"
#include "output/html/budget.h"
#include "output/html/markup.h"
#include "output/html/table.h"

/* A chart's title is cut to what wraps into about two lines. */
#define TITLE_FONT ((PfFont){12, TRUE})
#define TITLE_LINES 1.6

/* A chart wider than WIDEST_ON_PHONE is laid out a second time, since scaling it down to a phone
 * would leave its text too small. */
#define PHONE_WIDTH 330.0
#define WIDEST_ON_PHONE 400.0

/* Where a block is put. */
typedef struct {
    PfSceneCache *scenes;
    double width;       /* that its charts are laid out for */
    double phone_width; /* the same on a phone */
} Place;

static void add_block(xmlNode *parent, const PfBlock *block, Place place);

static void add_children(xmlNode *parent, const PfBlock *block, Place place)
{
    for (guint i = 0; i < block->children->len; i++)
        add_block(parent, block->children->pdata[i], place);
}

/* The bold line above a chart, table or grid, or at the top of a card. */
static void add_title(xmlNode *parent, const char *name, const char *title, const char *tooltip)
{
    if (title == NULL || *title == '\0')
        return;

    xmlNode *element = pf_html_element(parent, name, "title");
    if (g_strcmp0(tooltip, title) != 0)
        pf_html_set_label(element, "title", tooltip);
    pf_html_label(pf_html_element(element, "b", NULL), title);
}

static void add_text(xmlNode *parent, const char *class_name, const PfText *text)
{
    if (text != NULL)
        pf_html_text(pf_html_element(parent, "p", class_name), text);
}

static void add_details_link(xmlNode *parent, const char *anchor)
{
    xmlNode *link = pf_html_link(parent, anchor);

    pf_html_add_class(link, "more");
    pf_html_words(link, "Details\u00a0→");
}

static void add_scene(xmlNode *parent, const PfChart *chart, PfSceneCache *scenes, double width)
{
    xmlNode *svg = pf_paint_svg(pf_scene_cache_get(scenes, chart, width), parent);
    g_autofree char *caption = chart->caption != NULL ? pf_text_plain(chart->caption) : NULL;
    g_autofree char *alternative =
        g_strjoin(". ", chart->title != NULL ? chart->title : "Chart", caption, NULL);

    pf_html_set(svg, "role", "img");
    pf_html_set_label(svg, "aria-label", alternative);
}

static void add_chart_title(xmlNode *figure, const PfChart *chart, Place place)
{
    if (chart->title == NULL)
        return;

    g_autofree char *shown =
        pf_typesetter_elide(pf_scene_cache_typesetter(place.scenes), TITLE_FONT, chart->title,
                            TITLE_LINES * place.width);
    add_title(figure, "figcaption", shown, chart->tooltip != NULL ? chart->tooltip : chart->title);
}

static xmlNode *add_chart(xmlNode *parent, const PfChart *chart, Place place)
{
    xmlNode *figure = pf_html_element(parent, "figure", "chart");
    gboolean is_wide = place.width > WIDEST_ON_PHONE;

    add_chart_title(figure, chart, place);
    if (chart->type == PF_CHART_PLOT) {
        g_autofree char *readout =
            pf_plot_readout((const PfPlot *)chart, pf_scene_cache_theme(place.scenes), place.width);

        if (readout != NULL)
            xmlNewProp(figure, BAD_CAST "data-readout", BAD_CAST readout);
    }

    xmlNode *body = pf_html_element(figure, "div", NULL);
    add_scene(pf_html_element(body, "div", is_wide ? "wide" : NULL), chart, place.scenes,
              place.width);
    if (is_wide) {
        xmlNode *narrow = pf_html_element(body, "div", "narrow");

        pf_html_set(narrow, "hidden", "");
        add_scene(narrow, chart, place.scenes, place.phone_width);
    }
    add_text(body, "caption", chart->caption);
    return figure;
}

static xmlNode *add_table(xmlNode *parent, const PfTable *table, const PfTheme *theme)
{
    xmlNode *figure = pf_html_element(parent, "figure", "table");

    add_title(figure, "figcaption", table->title, NULL);
    pf_html_table(figure, table, theme);
    add_text(figure, "caption", table->caption);
    return figure;
}

static xmlNode *add_card(xmlNode *parent, const PfBlock *block, Place place)
{
    xmlNode *card = pf_html_element(parent, "article", "card");

    place.width -= 2 * PF_CARD_PADDING;
    place.phone_width -= 2 * PF_CARD_PADDING;
    add_title(card, "h3", block->title, NULL);
    add_text(card, NULL, block->text);
    if (block->chart != NULL)
        add_chart(card, block->chart, place);
    if (block->link != NULL)
        add_details_link(pf_html_element(card, "p", "onward"), block->link);
    return card;
}

static xmlNode *add_finding(xmlNode *parent, const PfBlock *block, Place place)
{
    xmlNode *finding = pf_html_element(parent, "article", "finding");

    pf_html_set_colour(finding, pf_scene_cache_theme(place.scenes), block->colour);
    pf_html_label(pf_html_element(finding, "p", "word"), block->title);
    add_text(finding, "headline", block->text);

    xmlNode *body = pf_html_element(finding, "div", "evidence");
    xmlNode *facts = pf_html_element(body, "dl", NULL);
    for (guint i = 0; i < block->items->len; i++) {
        const PfItem *fact = block->items->pdata[i];

        pf_html_label(pf_html_element(facts, "dt", NULL), fact->tag);
        pf_html_text(pf_html_element(facts, "dd", NULL), fact->text);
    }
    if (block->link != NULL)
        add_details_link(pf_html_element(facts, "dd", NULL), block->link);
    place.width = PF_FINDING_CHART_WIDTH;
    if (block->chart != NULL)
        add_chart(body, block->chart, place);
    return finding;
}

static xmlNode *add_code(xmlNode *parent, const PfBlock *block)
{
    xmlNode *code = pf_html_element(parent, "pre", NULL);
    g_auto(GStrv) lines = g_strsplit(block->title, "\n", -1);

    for (char **line = lines; *line != NULL; line++)
        pf_html_words(pf_html_element(code, "div", NULL), *line);
    return code;
}

static xmlNode *add_note(xmlNode *parent, const PfBlock *block, const PfTheme *theme)
{
    xmlNode *note = pf_html_element(parent, "p", "note");

    pf_html_set_colour(note, theme, block->colour);
    if (block->title != NULL && *block->title != '\0') {
        pf_html_label(pf_html_element(note, "strong", "lead"), block->title);
        pf_html_words(note, " ");
    }
    pf_html_text(note, block->text);
    return note;
}

static xmlNode *add_list(xmlNode *parent, const PfBlock *block, const PfTheme *theme)
{
    xmlNode *list = pf_html_element(parent, "ul", "list");

    for (guint i = 0; i < block->items->len; i++) {
        const PfItem *item = block->items->pdata[i];
        xmlNode *entry = pf_html_element(list, "li", item->tag != NULL ? "tagged" : NULL);

        if (item->tag != NULL) {
            xmlNode *tag = pf_html_element(entry, "b", "tag");

            pf_html_set_colour(tag, theme, item->colour);
            pf_html_label(tag, item->tag);
            pf_html_words(entry, " ");
            entry = pf_html_element(entry, "span", NULL);
        }
        pf_html_text(entry, item->text);
        if (item->link != NULL) {
            pf_html_words(entry, " ");
            add_details_link(entry, item->link);
        }
    }
    return list;
}

static xmlNode *add_facts(xmlNode *parent, const PfBlock *block)
{
    xmlNode *strip = pf_html_element(parent, "ul", "facts");

    for (guint i = 0; i < block->items->len; i++) {
        const PfItem *item = block->items->pdata[i];
        xmlNode *tile = pf_html_element(strip, "li", NULL);

        pf_html_text(pf_html_element(tile, "b", NULL), item->text);
        pf_html_words(tile, " ");
        pf_html_label(tile, item->tag);
    }
    return strip;
}

static xmlNode *add_heading(xmlNode *parent, const PfBlock *block)
{
    xmlNode *heading = pf_html_element(parent, block->level <= 1 ? "h3" : "h4", NULL);

    pf_html_label(heading, block->title);
    return heading;
}

static xmlNode *add_paragraph(xmlNode *parent, const PfBlock *block)
{
    xmlNode *paragraph = pf_html_element(parent, "p", NULL);

    pf_html_text(paragraph, block->text);
    return paragraph;
}

static xmlNode *add_grid(xmlNode *parent, const PfBlock *block, Place place)
{
    unsigned columns = MAX(block->columns, 1);
    g_autofree char *style = g_strdup_printf("--columns:%u", columns);
    xmlNode *grid = pf_html_element(parent, "div", "grid");

    add_title(grid, "p", block->title, NULL);
    add_text(grid, "caption", block->text);

    xmlNode *cells = pf_html_element(grid, "div", "cells");
    place.width = pf_grid_column_width(place.width, columns);
    pf_html_set(cells, "style", style);
    if (place.width < PHONE_WIDTH)
        pf_html_add_class(cells, "small");
    add_children(cells, block, place);
    return grid;
}

static xmlNode *add_group(xmlNode *parent, const PfBlock *block, Place place)
{
    xmlNode *group = pf_html_element(parent, block->title != NULL ? "details" : "div", "group");

    if (block->title != NULL)
        pf_html_label(pf_html_element(group, "summary", NULL), block->title);
    add_children(group, block, place);
    return group;
}

/* Empty elements that the script turns into controls. */
static void add_controls(xmlNode *parent, const GArray *controls)
{
    static const char *const type_names[] = {
        [PF_CONTROL_TOGGLES] = "toggles", [PF_CONTROL_SWITCH] = "switch",
        [PF_CONTROL_FILTER] = "filter",   [PF_CONTROL_MINIMUM] = "minimum",
        [PF_CONTROL_SORT_UP] = "sort-up",
    };
    xmlNode *panel = pf_html_element(parent, "div", "controls");

    pf_html_set(panel, "hidden", "");
    for (guint i = 0; i < controls->len; i++) {
        const PfControl *control = &g_array_index(controls, PfControl, i);
        xmlNode *element = pf_html_element(panel, "span", NULL);

        pf_html_set(element, "data-control", type_names[control->type]);
        pf_html_set(element, "data-on", control->facet);
        pf_html_set(element, "data-label", control->label);
    }
}

static xmlNode *add_section(xmlNode *parent, const PfBlock *block, Place place)
{
    xmlNode *section = pf_html_element(parent, "section", NULL);

    pf_html_label(pf_html_element(section, "h2", NULL), block->title);
    if (block->controls->len > 0)
        add_controls(section, block->controls);
    add_children(section, block, place);
    return section;
}

static xmlNode *add_content(xmlNode *parent, const PfBlock *block, Place place)
{
    const PfTheme *theme = pf_scene_cache_theme(place.scenes);

    switch (block->type) {
    case PF_BLOCK_SECTION:
        return add_section(parent, block, place);
    case PF_BLOCK_GROUP:
        return add_group(parent, block, place);
    case PF_BLOCK_GRID:
        return add_grid(parent, block, place);
    case PF_BLOCK_HEADING:
        return add_heading(parent, block);
    case PF_BLOCK_PARAGRAPH:
        return add_paragraph(parent, block);
    case PF_BLOCK_NOTE:
        return add_note(parent, block, theme);
    case PF_BLOCK_LIST:
        return add_list(parent, block, theme);
    case PF_BLOCK_FACTS:
        return add_facts(parent, block);
    case PF_BLOCK_TABLE:
        return add_table(parent, block->table, theme);
    case PF_BLOCK_CHART:
        return add_chart(parent, block->chart, place);
    case PF_BLOCK_CARD:
        return add_card(parent, block, place);
    case PF_BLOCK_FINDING:
        return add_finding(parent, block, place);
    case PF_BLOCK_CODE:
        return add_code(parent, block);
    }
    g_assert_not_reached();
}

static void add_block(xmlNode *parent, const PfBlock *block, Place place)
{
    xmlNode *element = add_content(parent, block, place);

    pf_html_set(element, "id", block->anchor);
    pf_html_set_facets(element, &block->facets);
    if (block->page_only && block->anchor == NULL)
        pf_html_mark_optional(element);
    xmlAddChild(parent, xmlNewDocText(parent->doc, BAD_CAST "\n"));
}

void pf_html_block(xmlNode *parent, const PfBlock *block, PfSceneCache *scenes)
{
    add_block(parent, block, (Place){scenes, PF_CONTENT_WIDTH, PHONE_WIDTH});
}
