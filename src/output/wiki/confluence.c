/* Confluence's storage format: a fragment of XHTML with elements of its own. */
#include "output/wiki/dialect.h"

#define NOTE(macro)                                                                                \
    {                                                                                              \
        "<ac:structured-macro ac:name=\"" macro "\"><ac:rich-text-body><p>",                       \
            "</p></ac:rich-text-body></ac:structured-macro>\n"                                     \
    }

static void escape(GString *page, const char *text, gboolean is_name)
{
    g_autofree char *escaped = g_markup_escape_text(text, -1);

    g_string_append_printf(page, is_name ? "<code>%s</code>" : "%s", escaped);
}

static void append_cell(GString *page, PfWikiCell cell)
{
    const char *tag = cell.is_header ? "th" : "td";

    g_string_append_printf(page, "<%s><p%s>%s</p></%s>", tag,
                           cell.is_number ? " style=\"text-align: right;\"" : "", cell.markup, tag);
}

static void append_image(GString *page, const PfWikiPicture *picture)
{
    g_string_append_printf(page,
                           "<ac:image ac:width=\"%.0f\" ac:alt=\"%s\">"
                           "<ri:attachment ri:filename=\"%s\"/></ac:image>",
                           picture->width, picture->alternative, picture->image->name);
}

static void append_pictures(GString *page, const PfWikiPicture *pictures, guint count,
                            guint columns)
{
    for (guint first = 0; first < count; first += columns) {
        g_string_append(page, "<p>");
        for (guint i = first; i < MIN(first + columns, count); i++)
            append_image(page, &pictures[i]);
        g_string_append(page, "</p>\n");
    }
}

static void append_web_link(GString *page, const char *url, const char *markup)
{
    g_autofree char *escaped = g_markup_escape_text(url, -1);

    g_string_append_printf(page, "<a href=\"%s\">%s</a>", escaped, markup);
}

static void append_lines(GString *page, const char *lines)
{
    g_autofree char *escaped = g_markup_escape_text(lines, -1);

    g_string_append_printf(page, "<pre>%s</pre>\n", escaped);
}

const PfDialect pf_confluence = {
    .escape = escape,
    .web_link = append_web_link,
    .code = append_lines,
    .headings = {{"<h1>", "</h1>\n"},
                 {"<h2>", "</h2>\n"},
                 {"<h3>", "</h3>\n"},
                 {"<h4>", "</h4>\n"}},
    .paragraph = {"<p>", "</p>\n"},
    .caption = {"<p><em>", "</em></p>\n"},
    .strong = {"<strong>", "</strong>"},
    .list = {"<ul>\n", "</ul>\n"},
    .item = {"<li>", "</li>\n"},
    .notes = {[PF_TONE_NEUTRAL] = NOTE("info"),
              [PF_TONE_GOOD] = NOTE("tip"),
              [PF_TONE_WARNING] = NOTE("note"),
              [PF_TONE_BAD] = NOTE("warning")},
    .end_of_summary = "<hr/>\n",
    .anchor = {"<ac:structured-macro ac:name=\"anchor\"><ac:parameter ac:name=\"\">",
               "</ac:parameter></ac:structured-macro>\n"},
    .details_link = {" <ac:link ac:anchor=\"", "\"><ac:link-body>Details</ac:link-body></ac:link>"},
    .table = {"<table><tbody>\n", "</tbody></table>\n"},
    .sortable_table = {"<table><tbody>\n", "</tbody></table>\n"},
    .row = {"<tr>", "</tr>\n"},
    .cell = append_cell,
    .pictures = append_pictures,
};
