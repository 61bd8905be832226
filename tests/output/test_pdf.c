/* Page layout, read back with poppler and qpdf. */
#include "unit.h"

#include "output/pdf/pdf.h"
#include "report/plot.h"

#include <string.h>

#define A4_WIDTH_PT 595.276
#define A4_HEIGHT_PT 841.89
#define MARGIN_PT 42.0
#define FOOTER_CLEARANCE_PT 20.0

/* Returns: (transfer full): the output of @format's command, which must succeed. */
G_GNUC_PRINTF(1, 2) static char *run(const char *format, ...)
{
    va_list arguments;
    char *output = NULL;
    int status = 0;

    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    ck_assert(g_spawn_command_line_sync(command, &output, NULL, &status, NULL));
    ck_assert_msg(status == 0, "%s failed", command);
    return output;
}

/* Returns: the path of @document as a valid PDF. */
static const char *render(const PfDocument *document)
{
    g_autoptr(PfTheme) theme = pf_theme_new();
    g_autoptr(PfSceneCache) scenes = pf_scene_cache_new(theme, NULL);
    g_autoptr(GDateTime) created = g_date_time_new_from_unix_utc(0);
    g_autoptr(GBytes) pdf = pf_pdf_render(document, scenes, PF_PAPER_A4, created, NULL);
    const char *path = pf_test_file("");

    ck_assert_ptr_nonnull(pdf);
    ck_assert(g_file_set_contents(path, g_bytes_get_data(pdf, NULL), g_bytes_get_size(pdf), NULL));
    g_free(run("qpdf --check '%s'", path));
    return path;
}

/* Returns: (transfer full): the text of each page. */
static GStrv read_pages(const PfDocument *document)
{
    g_autofree char *text = run("pdftotext -layout '%s' -", render(document));

    return g_strsplit(g_strchomp(text), "\f", -1);
}

/* Returns: the number of the first page that has @words, or 0. */
static unsigned page_with(GStrv pages, const char *words)
{
    for (unsigned i = 0; pages[i] != NULL; i++) {
        if (strstr(pages[i], words) != NULL)
            return i + 1;
    }
    return 0;
}

static unsigned count_of(const char *text, const char *words)
{
    g_auto(GStrv) parts = g_strsplit(text, words, -1);

    return g_strv_length(parts) - 1;
}

static PfTable *add_table(PfBlock *parent, unsigned rows, unsigned figures, const char *name)
{
    PfTable *table = pf_table_new(parent->arena, "Costs");

    pf_table_add_column(table, PF_COLUMN_NAME, "Region");
    for (unsigned j = 0; j < figures; j++)
        pf_table_add_column(table, PF_COLUMN_NUMBER, "Mean");
    pf_table_add_column(table, PF_COLUMN_TEXT, "Remark");
    for (unsigned i = 0; i < rows; i++) {
        PfTableRow *row = pf_table_add_row(table);

        pf_cell_text(row, pf_arena_printf(parent->arena, "row%u;%s", i, name));
        for (unsigned j = 0; j < figures; j++)
            pf_cell_figure(row, j, pf_count(1000000 + j));
        pf_cell_text(row, name);
    }
    return pf_add_table(parent, table)->table;
}

static PfChart *new_chart(PfArena *arena, double height)
{
    PfPlot *plot = pf_plot_new(arena, "Trend");
    PfSeries *series = pf_plot_add_series(plot, NULL, PF_COLOUR_SERIES, PF_SERIES_LINE);

    pf_series_add(series, 0, 1);
    pf_series_add(series, 1, 2);
    plot->height = height;
    plot->chart.caption = pf_text(arena, "Lower is better.");
    return &plot->chart;
}

static void add_filler(PfBlock *parent, unsigned paragraphs)
{
    for (unsigned i = 0; i < paragraphs; i++)
        pf_add_paragraph(parent, "Filler");
}

PF_TEST(pdf_repeats_headers_and_strands_nothing)
{
    /* Each length brings another part of the table to the foot of page one. */
    for (unsigned filler = 22; filler < 36; filler++) {
        g_autoptr(PfDocument) document = pf_document_new("Report", "2027-01-02");

        add_filler(document->summary, filler);
        add_table(pf_document_add_section(document, "Regions"), 8, 1, "x");

        g_auto(GStrv) pages = read_pages(document);
        ck_assert_uint_eq(page_with(pages, "Regions"), page_with(pages, "row2;"));
        ck_assert_uint_eq(page_with(pages, "row5;"), page_with(pages, "row7;"));
        for (char **page = pages; *page != NULL; page++)
            ck_assert_uint_eq(count_of(*page, "Remark"), strstr(*page, "row") != NULL);
    }
}

PF_TEST(pdf_prints_every_row_and_figure_of_a_large_table)
{
    g_autoptr(PfDocument) document = pf_document_new("Report", "2027-01-02");

    add_table(document->summary, 120, 24, "x");

    g_auto(GStrv) pages = read_pages(document);
    g_autofree char *text = g_strjoinv("", pages);
    for (unsigned j = 0; j < 24; j++)
        ck_assert_uint_eq(count_of(text, pf_count(1000000 + j).text), 120);
    for (char **page = pages + 1; *page != NULL; page++)
        ck_assert_ptr_nonnull(strstr(*page, "Costs (continued)"));
}

PF_TEST(pdf_links_name_the_page_of_what_is_printed)
{
    g_autoptr(PfDocument) document = pf_document_new("Report", "2027-01-02");
    PfBlock *list = pf_add_list(document->summary);
    PfBlock *section = pf_document_add_section(document, "Detail");

    add_filler(section, 40);
    PfBlock *printed = pf_add_heading(section, 1, "Evidence");
    pf_add_paragraph(section, "On paper");
    pf_add_heading(section, 1, "Bare");
    PfBlock *hidden = pf_add_paragraph(section, "Screen only");
    hidden->page_only = TRUE;
    pf_list_add(list, pf_text(document->arena, "First."))->link = printed->anchor;
    pf_list_add(list, pf_text(document->arena, "Second."))->link = pf_block_anchor(hidden, "x");

    g_auto(GStrv) pages = read_pages(document);
    ck_assert_uint_eq(page_with(pages, "Evidence"), 2);
    ck_assert(g_regex_match_simple("First\\. +p\\. 2", pages[0], 0, 0));
    ck_assert_uint_eq(count_of(pages[0], "p. "), 1);
    ck_assert_uint_eq(page_with(pages, "Screen only"), 0);
    ck_assert_uint_eq(page_with(pages, "Bare"), 0);
}

PF_TEST(pdf_moves_a_table_into_the_gap_above_a_tall_chart)
{
    g_autoptr(PfDocument) document = pf_document_new("Report", "2027-01-02");
    PfBlock *section = pf_document_add_section(document, "Detail");

    add_filler(section, 16);
    pf_add_chart(section, new_chart(document->arena, 800));
    add_table(section, 5, 1, "x");
    pf_add_heading(section, 1, "Later");
    pf_add_paragraph(section, "Stays below its heading");

    g_auto(GStrv) pages = read_pages(document);
    ck_assert_uint_eq(page_with(pages, "row4;"), 1);
    ck_assert_uint_eq(page_with(pages, "Trend"), 2);
    ck_assert_uint_eq(page_with(pages, "Lower is better."), 2);
    ck_assert_uint_ge(page_with(pages, "Later"), 2);
}

PF_TEST(pdf_page_one_holds_six_findings_and_four_cards)
{
    g_autoptr(PfDocument) document = pf_document_new("Report", "2027-01-02");
    g_autofree char *half_line = g_strnfill(60, 'x');
    PfBlock *list = pf_add_list(document->summary);
    PfBlock *grid = pf_add_grid(document->summary, 2);
    PfText *two_lines = pf_text(document->arena, "%s %s", half_line, half_line);
    PfBlock *section = pf_document_add_section(document, "Detail");

    document->verdict->title = "Regression";
    for (int i = 0; i < 6; i++)
        pf_list_add(list, two_lines)->tag = "Worse";
    for (int i = 0; i < 4; i++) {
        PfBlock *card = pf_add_card(grid, "Headline", two_lines);

        card->chart = new_chart(document->arena, 100);
        card->link = section->anchor;
    }

    g_auto(GStrv) pages = read_pages(document);
    ck_assert_uint_eq(count_of(pages[0], "Details"), 4);
}

PF_TEST(pdf_keeps_huge_text_inside_the_margins)
{
    g_autofree char *letters = g_strnfill(6000, 'W');
    g_autofree char *name = g_strconcat("a(\\)'\xff\n", letters, NULL);
    g_autoptr(PfDocument) document = pf_document_new(name, "2027-01-02");
    PfBlock *section = pf_document_add_section(document, name);
    PfText *text = pf_text(document->arena, "In `%s`.", name);

    document->label = name;
    pf_add_note(section, PF_COLOUR_WARNING, name, text);
    pf_list_add(pf_add_list(section), text)->tag = name;
    pf_facts_add(pf_add_facts(section), name, name);
    pf_add_card(pf_add_grid(section, 3), name, text);
    pf_add_chart(section, new_chart(document->arena, 3000));
    add_table(section, 4, 10, name);

    g_autofree char *boxes = run("pdftotext -bbox '%s' -", render(document));
    g_autoptr(GRegex) word =
        g_regex_new("xMin=\"(.*?)\" yMin=\"(.*?)\" xMax=\"(.*?)\" yMax=\"(.*?)\"", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    ck_assert(g_regex_match(word, boxes, 0, &match));
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_auto(GStrv) edges = g_match_info_fetch_all(match);
        double top = g_ascii_strtod(edges[2], NULL);
        gboolean in_footer = top > A4_HEIGHT_PT - MARGIN_PT;

        ck_assert_double_ge(g_ascii_strtod(edges[1], NULL), MARGIN_PT);
        ck_assert_double_le(g_ascii_strtod(edges[3], NULL), A4_WIDTH_PT - MARGIN_PT);
        ck_assert_double_le(g_ascii_strtod(edges[4], NULL),
                            A4_HEIGHT_PT - (in_footer ? FOOTER_CLEARANCE_PT : MARGIN_PT));
    }
}

PF_TEST(pdf_links_within_a_page_say_which_way)
{
    g_autoptr(PfDocument) document = pf_document_new("Report", "2027-01-02");
    PfBlock *section = pf_document_add_section(document, "Section");
    PfText *text = pf_text(document->arena, "Words.");

    pf_add_card(document->summary, "Headline", text)->link = section->anchor;
    pf_list_add(pf_add_list(section), text)->link = section->anchor;

    g_auto(GStrv) pages = read_pages(document);
    ck_assert_uint_eq(count_of(pages[0], "Details below"), 1);
    ck_assert_uint_eq(count_of(pages[0], "above"), 1);
    ck_assert_uint_eq(count_of(pages[0], "p. "), 0);
}

PF_TEST(pdf_keeps_a_heading_and_its_one_line_with_their_chart)
{
    for (unsigned filler = 14; filler < 28; filler += 2) {
        g_autoptr(PfDocument) document = pf_document_new("Report", "2027-01-02");
        PfBlock *section = pf_document_add_section(document, "Section");

        add_filler(section, filler);
        pf_add_heading(section, 1, "Kernels");
        pf_add_paragraph(section, "The largest ones.");
        pf_add_chart(section, new_chart(document->arena, 500));

        g_auto(GStrv) pages = read_pages(document);
        ck_assert_uint_eq(page_with(pages, "Kernels"), page_with(pages, "Trend"));
    }
}
