/* GitHub's and GitLab's Markdown. It holds no HTML, which renderers may drop. */
#include "output/wiki/dialect.h"

#include "base/pattern.h"

#include <string.h>

#define MARKS "\\`*_[]<>&#~{}"

/* Words that become links, mentions, references, emoji or formulas even when they are escaped. */
#define LIVE_WORD "[@$]|[#!~&%][a-z0-9_\"]|://|www\\.|(?<![a-z0-9:]):[a-z0-9_+-]+:"

/* Words that open a list, a rule or a GitLab command at the start of a line. */
#define BLOCK_OPENER "^([-+=]+|\\d+[.)])$|^/"

static gboolean matches(GRegex **regex, const char *pattern, const char *word)
{
    return g_regex_match(pf_regex_once(regex, pattern, G_REGEX_CASELESS), word, 0, NULL);
}

/* The fence is longer than any run of backticks inside, and a space keeps it from touching one. */
static void append_code(GString *page, const char *text)
{
    g_autoptr(GString) fence = g_string_new("`");
    const char *padding = strchr(text, '`') != NULL || text[0] == ' ' ? " " : "";

    while (strstr(text, fence->str) != NULL)
        g_string_append_len(fence, fence->str, (gssize)fence->len);
    if (page->len > 0 && page->str[page->len - 1] == '`')
        g_string_append(page, "&#8203;");
    g_string_append_printf(page, "%s%s%s%s%s", fence->str, padding, text, padding, fence->str);
}

static void append_word(GString *page, const char *word, gboolean is_first)
{
    static GRegex *live_word;
    static GRegex *block_opener;

    if (matches(&live_word, LIVE_WORD, word)) {
        append_code(page, word);
        return;
    }

    gboolean opens_block = is_first && matches(&block_opener, BLOCK_OPENER, word);
    for (const char *at = word; *at != '\0'; at++) {
        if (strchr(MARKS, *at) != NULL || (opens_block && g_ascii_ispunct(*at)))
            g_string_append_c(page, '\\');
        g_string_append_c(page, *at);
    }
}

/* Pipes are left to append_cell: only a table gives them a meaning, even inside code. */
static void escape(GString *page, const char *text, gboolean is_name)
{
    if (is_name) {
        append_code(page, text);
        return;
    }

    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    gboolean is_first = TRUE;
    for (guint i = 0; words[i] != NULL; i++) {
        /* A run of spaces shows as one, and four would open a block of code. */
        if (i > 0 && (page->len == 0 || page->str[page->len - 1] != ' '))
            g_string_append_c(page, ' ');
        append_word(page, words[i], is_first);
        is_first = is_first && words[i][0] == '\0';
    }
}

static void append_cell(GString *page, PfWikiCell cell)
{
    g_autoptr(GString) markup = g_string_new(cell.markup);

    g_string_replace(markup, "|", "\\|", 0);
    g_string_append_printf(page, " %s |", markup->str);
}

static void end_header(GString *page, const PfTable *table)
{
    g_string_append_c(page, '|');
    for (guint i = 0; i < table->columns->len; i++) {
        PfColumnType type = g_array_index(table->columns, PfColumn, i).type;

        g_string_append(page, type == PF_COLUMN_NUMBER ? " --: |" : " :-- |");
    }
    g_string_append_c(page, '\n');
}

/* Returns: (transfer full): the markup of @picture. */
static char *image_of(const PfWikiPicture *picture)
{
    return g_strdup_printf("![%s](%s)", picture->alternative, picture->image->path);
}

/* A picture has no width in Markdown, but a table's cell gives it one. Every table has a header, so
 * the first row of pictures is that. */
static void append_picture_table(GString *page, const PfWikiPicture *pictures, guint count,
                                 guint columns)
{
    for (guint first = 0; first < count; first += columns) {
        g_string_append_c(page, '|');
        for (guint i = first; i < first + columns; i++) {
            g_autofree char *image = i < count ? image_of(&pictures[i]) : g_strdup("");

            append_cell(page, (PfWikiCell){image});
        }
        g_string_append(page, first == 0 ? "\n|" : "\n");
        for (guint i = 0; first == 0 && i < columns; i++)
            g_string_append(page, i + 1 < columns ? " :-: |" : " :-: |\n");
    }
    g_string_append_c(page, '\n');
}

static void append_pictures(GString *page, const PfWikiPicture *pictures, guint count,
                            guint columns)
{
    if (columns > 1 && count > 1) {
        append_picture_table(page, pictures, count, MIN(columns, count));
        return;
    }
    for (guint i = 0; i < count; i++) {
        g_autofree char *image = image_of(&pictures[i]);

        g_string_append_printf(page, "%s\n\n", image);
    }
}

static void append_web_link(GString *page, const char *url, const char *markup)
{
    g_string_append_printf(page, "[%s](%s)", markup, url);
}

static void append_lines(GString *page, const char *lines)
{
    g_autoptr(GString) fence = g_string_new("```");

    while (strstr(lines, fence->str) != NULL)
        g_string_append_c(fence, '`');
    g_string_append_printf(page, "%s\n%s%s\n\n", fence->str, lines, fence->str);
}

const PfDialect pf_markdown = {
    .escape = escape,
    .web_link = append_web_link,
    .code = append_lines,
    .headings = {{"# ", "\n\n"}, {"## ", "\n\n"}, {"### ", "\n\n"}, {"#### ", "\n\n"}},
    .paragraph = {"", "\n\n"},
    .caption = {"", "\n\n"},
    .strong = {"**", "**"},
    .list = {"", "\n"},
    .item = {"- ", "\n"},
    .notes = {{"> ", "\n\n"}, {"> ", "\n\n"}, {"> ", "\n\n"}, {"> ", "\n\n"}},
    .end_of_summary = "---\n\n",
    .table = {"", "\n"},
    .sortable_table = {"", "\n"},
    .row = {"|", "\n"},
    .cell = append_cell,
    .end_header = end_header,
    .pictures = append_pictures,
};
