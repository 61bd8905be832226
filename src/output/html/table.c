#include "output/html/table.h"

#include "base/words.h"
#include "output/html/markup.h"

#include <math.h>
#include <string.h>

/* In characters. Text up to SHORT_TEXT long stays on one line, as a name up to SHORT_NAME long does
 * even on a phone. Longer text wraps, and a name over LONGEST_NAME loses its middle. */
#define SHORT_NAME 16
#define SHORT_TEXT 28
#define LONGEST_NAME 100

#define DEEPEST_INDENT 24
#define EN_SPACE "\u2002"

/* The columns that a phone shows first; -1 if there is none. */
typedef struct {
    int name, verdict, change;
} KeyColumns;

static const PfColumn *column_at(const PfTable *table, guint index)
{
    return &g_array_index(table->columns, PfColumn, index);
}

static const char *text_at(const PfTable *table, guint row, guint column)
{
    const GPtrArray *cells = ((const PfTableRow *)table->rows->pdata[row])->cells;
    const PfCell *cell = column < cells->len ? cells->pdata[column] : NULL;

    return cell != NULL && cell->text != NULL ? cell->text : "";
}

static guint count_distinct(const PfTable *table, guint column)
{
    g_autoptr(GHashTable) texts = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < table->rows->len; i++)
        g_hash_table_add(texts, (gpointer)text_at(table, i, column));
    return g_hash_table_size(texts);
}

/* A change is written with its sign. */
static gboolean holds_changes(const PfTable *table, guint column, const char *suffix)
{
    for (guint i = 0; i < table->rows->len; i++) {
        const char *text = text_at(table, i, column);

        if ((*text == '+' || g_str_has_prefix(text, "−")) && g_str_has_suffix(text, suffix))
            return TRUE;
    }
    return FALSE;
}

/* Returns: how surely the column is the one that tells the change; 0 if it is not. */
static int rank_as_change(const PfTable *table, guint column)
{
    const char *title = column_at(table, column)->title;

    return (title != NULL && g_str_has_prefix(title, "Change")) + holds_changes(table, column, "") +
           2 * holds_changes(table, column, "%");
}

/* The name is the one of the leading names that best tells the rows apart. */
static KeyColumns find_key_columns(const PfTable *table)
{
    KeyColumns keys = {.name = 0, .verdict = -1, .change = -1};
    guint count = table->columns->len;
    int best_rank = 0;

    for (guint i = 1; i < count && column_at(table, i)->type == PF_COLUMN_NAME; i++) {
        if (count_distinct(table, i) > count_distinct(table, (guint)keys.name))
            keys.name = (int)i;
    }
    for (guint i = (guint)keys.name + 1; i < count; i++) {
        int rank = rank_as_change(table, i);

        if (g_strcmp0(column_at(table, i)->title, "Verdict") == 0) {
            keys.verdict = (int)i;
        } else if (rank > best_rank) {
            keys.change = (int)i;
            best_rank = rank;
        }
    }
    return keys;
}

/* Attributes rather than style, so that the columns line up where style sheets are blocked. */
static xmlNode *add_aligned(xmlNode *row, const char *name, PfColumnType type)
{
    xmlNode *cell = pf_html_element(row, name, NULL);

    if (type == PF_COLUMN_NUMBER)
        pf_html_set(cell, "align", "right");
    return cell;
}

static void mark_key_cells(xmlNode *row, KeyColumns keys)
{
    int index = 0;

    for (xmlNode *cell = row->children; cell != NULL; cell = cell->next, index++) {
        if (index == keys.name)
            pf_html_add_class(cell, "name");
        else if (index == keys.verdict || index == keys.change)
            pf_html_add_class(cell, "key");
    }
}

static void put_key_columns_first(xmlNode *element, const PfTable *table)
{
    KeyColumns keys = find_key_columns(table);
    if (keys.verdict < 0 && keys.change < 0)
        return;

    g_autofree char *style = g_strdup_printf("--columns:%u", table->columns->len);
    pf_html_add_class(element, "keyed");
    pf_html_set(element, "style", style);
    for (xmlNode *part = element->children; part != NULL; part = part->next) {
        for (xmlNode *row = part->children; row != NULL; row = row->next)
            mark_key_cells(row, keys);
    }
}

static void add_head(xmlNode *element, const PfTable *table)
{
    xmlNode *row = pf_html_element(pf_html_element(element, "thead", NULL), "tr", NULL);

    pf_html_set(row, "align", "left");
    for (guint i = 0; i < table->columns->len; i++) {
        const PfColumn *column = column_at(table, i);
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
    pf_html_set(svg, "fill", pf_theme_hex_colour(theme, PF_MODE_LIGHT, colour).text);
    pf_html_set(svg, "aria-hidden", "true");
    pf_html_set(dot, "cx", "4.5");
    pf_html_set(dot, "cy", "4.5");
    pf_html_set(dot, "r", "4.5");
}

static void add_name(xmlNode *cell, xmlNode *holder, const char *name)
{
    g_autofree char *printable = pf_printable_label(name);
    g_autofree char *shown = pf_abridge(printable, LONGEST_NAME);

    pf_html_wrappable(holder, shown, SHORT_NAME);
    if (strlen(printable) > SHORT_NAME)
        pf_html_set(cell, "title", printable);
}

static void set_value_and_bar(xmlNode *element, const PfCell *cell)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];

    if (!isnan(cell->value)) {
        double value = CLAMP(cell->value, -G_MAXDOUBLE, G_MAXDOUBLE);
        /* Whole numbers may be dates or ids, whose every digit counts. */
        const char *format = value == floor(value) ? "%.15g" : "%.6g";

        pf_html_set(element, "data-value", g_ascii_formatd(number, sizeof number, format, value));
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
    if (type != PF_COLUMN_NUMBER && strlen(text) > SHORT_TEXT)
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

    if (type == PF_COLUMN_NAME)
        add_name(element, holder, text);
    else
        pf_html_label(holder, text);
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
            add_cell(line, row->cells->pdata[j], column_at(table, j)->type, theme);
    }
    put_key_columns_first(element, table);
}
