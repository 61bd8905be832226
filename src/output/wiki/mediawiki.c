/* MediaWiki's wikitext. */
#include "output/wiki/dialect.h"

#include <math.h>
#include <string.h>

#define MARKS "[]{}<>&|'~=*#!_"
#define LINE_MARKS "-:; "

#define NOTE(colour)                                                                               \
    {                                                                                              \
        "<div style=\"margin:1em 0;padding:.6em 1em;border-left:4px solid " colour                 \
        ";background:" colour "14\">",                                                             \
            "</div>\n\n"                                                                           \
    }

/* A colon inside a word may make an address, and a wiki can turn the three others into links. */
static gboolean has_link(const char *text)
{
    for (const char *colon = strchr(text, ':'); colon != NULL; colon = strchr(colon + 1, ':')) {
        if (colon[1] != ' ' && colon[1] != '\0')
            return TRUE;
    }
    return strstr(text, "ISBN") != NULL || strstr(text, "RFC") != NULL ||
           strstr(text, "PMID") != NULL;
}

static void escape(GString *page, const char *text, gboolean is_name)
{
    gboolean opens_line = page->len > 0 && page->str[page->len - 1] == '\n';

    if (is_name)
        g_string_append(page, "<code>");
    if (strpbrk(text, MARKS) != NULL || has_link(text) ||
        (opens_line && strchr(LINE_MARKS, text[0]) != NULL)) {
        g_autofree char *escaped = g_markup_escape_text(text, -1);
        g_autoptr(GString) inside = g_string_new(escaped);

        /* Not an entity of HTML 4, so older wikis would show it. */
        g_string_replace(inside, "&apos;", "'", 0);
        g_string_append_printf(page, "<nowiki>%s</nowiki>", inside->str);
    } else {
        g_string_append(page, text);
    }
    if (is_name)
        g_string_append(page, "</code>");
}

static void append_cell(GString *page, PfWikiCell cell)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];

    g_string_append(page, cell.is_header ? "!" : "|");
    if (cell.is_number) {
        g_string_append(page, " style=\"text-align:right;white-space:nowrap\"");
        if (cell.is_header)
            g_string_append(page, " data-sort-type=\"number\"");
        else if (isfinite(cell.value))
            g_string_append_printf(page, " data-sort-value=\"%s\"",
                                   g_ascii_formatd(digits, sizeof digits, "%.9g", cell.value));
        g_string_append(page, " |");
    }
    g_string_append_printf(page, " %s\n", cell.markup);
}

/* One to a line, which is how an upload script finds them. They wrap as words do. */
static void append_pictures(GString *page, const PfWikiPicture *pictures, guint count,
                            guint columns)
{
    for (guint i = 0; i < count; i++) {
        g_string_append_printf(page, "[[File:%s|%.0fpx|top|alt=%s]]\n", pictures[i].image->name,
                               pictures[i].width, pictures[i].alternative);
        if ((i + 1) % columns == 0 || i + 1 == count)
            g_string_append_c(page, '\n');
    }
}

static void append_web_link(GString *page, const char *url, const char *markup)
{
    g_string_append_printf(page, "[%s %s]", url, markup);
}

static void append_lines(GString *page, const char *lines)
{
    g_autofree char *escaped = g_markup_escape_text(lines, -1);

    g_string_append_printf(page, "<pre>%s</pre>\n", escaped);
}

const PfDialect pf_mediawiki = {
    .escape = escape,
    .web_link = append_web_link,
    .code = append_lines,
    /* The wiki has its own title for the page. */
    .headings = {{"<div style=\"font-size:150%;font-weight:bold\">", "</div>\n\n"},
                 {"== ", " ==\n"},
                 {"=== ", " ===\n"},
                 {"==== ", " ====\n"}},
    .paragraph = {"", "\n\n"},
    .caption = {"<small>", "</small>\n\n"},
    .strong = {"'''", "'''"},
    .list = {"", "\n"},
    .item = {"* ", "\n"},
    .notes = {[PF_TONE_NEUTRAL] = NOTE("#72777d"),
              [PF_TONE_GOOD] = NOTE("#14866d"),
              [PF_TONE_WARNING] = NOTE("#ac6600"),
              [PF_TONE_BAD] = NOTE("#dd3333")},
    .end_of_summary = "----\n__NOEDITSECTION__\n\n",
    .anchor = {"<div id=\"", "\"></div>\n"},
    .details_link = {" [[#", "|Details]]"},
    .table = {"{| class=\"wikitable\"\n", "|}\n\n"},
    .sortable_table = {"{| class=\"wikitable sortable\"\n", "|}\n\n"},
    .row = {"|-\n", ""},
    .cell = append_cell,
    .pictures = append_pictures,
};
