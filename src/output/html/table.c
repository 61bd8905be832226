#include "output/html/table.h"

#include "base/words.h"
#include "output/html/markup.h"
#include "output/html/style.h"

#include <math.h>
#include <string.h>

/* In characters. Text up to SHORT_TEXT long stays whole and on one line; longer text wraps, and a
 * longer name gives way before its tail. */
#define SHORT_TEXT 28
#define NAME_TAIL 14

#define DEEPEST_INDENT 24
#define EN_SPACE "\u2002"

/* Attributes rather than style, so that the columns line up where style sheets are blocked. */
static xmlNode *add_aligned(xmlNode *row, const char *name, PfColumnType type)
{
    xmlNode *cell = pf_html_element(row, name, NULL);

    if (type == PF_COLUMN_NUMBER)
        pf_html_set(cell, "align", "right");
    return cell;
}

static void add_head(xmlNode *element, const PfTable *table)
{
    xmlNode *row = pf_html_element(pf_html_element(element, "thead", NULL), "tr", NULL);

    pf_html_set(row, "align", "left");
    for (guint i = 0; i < table->columns->len; i++) {
        const PfColumn *column = &g_array_index(table->columns, PfColumn, i);
        xmlNode *header = add_aligned(row, "th", column->type);

        pf_html_set(header, "scope", "col");
        pf_html_label(header, column->title);
    }
}

static void add_indent(xmlNode *parent, unsigned depth)
{
    g_autoptr(GString) spaces = g_string_new(NULL);

    for (unsigned i = 0; i < MIN(depth, DEEPEST_INDENT); i++)
        g_string_append(spaces, EN_SPACE EN_SPACE);
    pf_html_words(pf_html_element(parent, "span", "indent"), spaces->str);
}

static void add_swatch(xmlNode *parent, const PfTheme *theme, PfColour colour)
{
    g_autofree char *class_name =
        g_strconcat("swatch f-", pf_theme_colour_name(theme, colour), NULL);
    xmlNode *svg = pf_html_element(parent, "svg", class_name);
    xmlNode *dot = pf_html_element(svg, "circle", NULL);

    pf_html_set(svg, "width", "15");
    pf_html_set(svg, "height", "9");
    pf_html_set(svg, "fill", pf_html_hex_colour(theme, PF_MODE_LIGHT, colour).text);
    pf_html_set(svg, "aria-hidden", "true");
    pf_html_set(dot, "cx", "4.5");
    pf_html_set(dot, "cy", "4.5");
    pf_html_set(dot, "r", "4.5");
}

/* A long name is written in two parts, of which the style sheet lets the first give way.
 * Returns: whether it may be cut. */
static gboolean add_name(xmlNode *parent, const char *name)
{
    g_autofree char *printable = pf_printable_label(name);
    glong length = g_utf8_strlen(printable, -1);

    if (length <= SHORT_TEXT) {
        pf_html_words(parent, printable);
        return FALSE;
    }

    g_autofree char *head = g_utf8_substring(printable, 0, length - NAME_TAIL);
    xmlNode *parts = pf_html_element(parent, "span", "elided");
    pf_html_words(pf_html_element(parts, "span", NULL), head);
    pf_html_words(parts, g_utf8_offset_to_pointer(printable, length - NAME_TAIL));
    return TRUE;
}

static void set_value_and_bar(xmlNode *element, const PfCell *cell)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];

    if (!isnan(cell->value)) {
        double value = CLAMP(cell->value, -G_MAXDOUBLE, G_MAXDOUBLE);
        pf_html_set(element, "data-value", g_ascii_formatd(number, sizeof number, "%.12g", value));
    }
    if (!isnan(cell->bar)) {
        g_autofree char *style =
            g_strdup_printf("--bar:%ld%%", lround(100 * CLAMP(cell->bar, 0, 1)));
        pf_html_add_class(element, "bar");
        pf_html_set(element, "style", style);
    }
}

static void add_cell(xmlNode *row, const PfCell *cell, PfColumnType type, const PfTheme *theme)
{
    xmlNode *element = add_aligned(row, "td", type);
    xmlNode *holder = element;
    const char *text = cell->text != NULL ? cell->text : "";

    set_value_and_bar(element, cell);
    pf_html_set_colour(element, theme, cell->colour);
    if (type == PF_COLUMN_TEXT && strlen(text) > SHORT_TEXT)
        pf_html_add_class(element, "wraps");
    if (cell->indent > 0 || cell->swatch != PF_COLOUR_NONE)
        holder = pf_html_element(element, "div", NULL);
    if (cell->indent > 0)
        add_indent(holder, cell->indent);
    if (cell->swatch != PF_COLOUR_NONE)
        add_swatch(holder, theme, cell->swatch);
    if (cell->link != NULL)
        holder = pf_html_link(holder, cell->link);
    if (cell->strong)
        holder = pf_html_element(holder, "strong", NULL);

    if (type != PF_COLUMN_NAME)
        pf_html_label(holder, text);
    else if (add_name(holder, text))
        pf_html_set_label(element, "title", text);
    if (g_strcmp0(cell->tooltip, text) != 0)
        pf_html_set_label(element, "title", cell->tooltip);
}

void pf_html_table(xmlNode *parent, const PfTable *table, const PfTheme *theme)
{
    gboolean sortable = !table->keeps_order && table->rows->len > 1;
    xmlNode *scroller = pf_html_element(parent, "div", "scroller");
    xmlNode *element = pf_html_element(scroller, "table", sortable ? "sortable" : NULL);

    pf_html_set(element, "border", "1");
    pf_html_set(element, "cellspacing", "0");
    pf_html_set(element, "cellpadding", "4");
    pf_html_set_label(element, "aria-label", table->title);
    add_head(element, table);

    xmlNode *body = pf_html_element(element, "tbody", NULL);
    for (guint i = 0; i < table->rows->len; i++) {
        const PfTableRow *row = table->rows->pdata[i];
        xmlNode *line = pf_html_element(body, "tr", NULL);

        g_assert(row->cells->len <= table->columns->len);
        pf_html_set_facets(line, &row->facets);
        for (guint j = 0; j < row->cells->len; j++)
            add_cell(line, row->cells->pdata[j], g_array_index(table->columns, PfColumn, j).type,
                     theme);
    }
}
