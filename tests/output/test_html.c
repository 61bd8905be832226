#include "output/html/html.h"
#include "report/bars.h"
#include "unit.h"

#include <string.h>

#define SECTIONS_ONLY "<div data-slot='sections'></div>"

/* Returns: (transfer full): the page, or the error's message. */
static char *render(const char *skeleton, const PfDocument *document)
{
    g_autoptr(PfTheme) theme = pf_theme_new();
    g_autoptr(PfSceneCache) scenes = pf_scene_cache_new(theme, NULL);
    g_autoptr(GError) error = NULL;

    if (!pf_html_check_skeleton(skeleton, "team.html", &error))
        return g_strdup(error->message);

    g_autoptr(GBytes) page = pf_html_render(document, scenes, skeleton, (PfRelatedFiles){0});
    return g_strndup(g_bytes_get_data(page, NULL), g_bytes_get_size(page));
}

static void assert_holds(const char *page, const char *part)
{
    ck_assert_msg(strstr(page, part) != NULL, "no %s in %.1500s", part, page);
}

PF_TEST(html_refuses_bad_skeletons)
{
    g_autoptr(PfDocument) document = pf_document_new("Night", "2026-01-02");
    g_autofree char *unknown = render("<body>\n<p data-slot='titel'></p>", document);
    g_autofree char *code = render("<script data-slot='title'></script>", document);
    g_autofree char *empty = render("", document);

    ck_assert_str_eq(unknown, "team.html:2: unknown slot \"titel\"; did you mean \"title\"?");
    ck_assert_str_eq(code, "team.html:1: the slot \"title\" cannot be a <script>");
    ck_assert_str_eq(
        empty, "team.html:1: expected an HTML page with slots such as data-slot=\"sections\"");
}

PF_TEST(html_fills_slots_and_drops_empty_ones)
{
    g_autoptr(PfDocument) document = pf_document_new("a<b> & é\n\xff", "2026-01-02");
    g_autofree char *page =
        render("<h1 data-slot='title'>old</h1><p data-slot='description'></p>", document);

    assert_holds(page, "<h1 data-slot=\"title\">a&lt;b&gt; &amp; é\\n\uFFFD</h1></body>");
}

PF_TEST(html_escapes_facets_and_keeps_each_value)
{
    g_autoptr(PfDocument) document = pf_document_new("Night", "2026-01-02");
    PfBlock *fold = pf_add_group(pf_document_add_section(document, "Data"), "More");

    pf_facets_add(&fold->facets, "name", "&{&lt;}");
    pf_facets_add(&fold->facets, "name", "<!--\n-->");

    g_autofree char *page = render(SECTIONS_ONLY, document);
    assert_holds(
        page,
        "data-facet-name=\"&amp;{&amp;lt;}\n&lt;!--\\n--&gt;\" id=\"data-more\"><summary>More<");
}

PF_TEST(html_writes_every_setting_of_a_cell)
{
    g_autoptr(PfDocument) document = pf_document_new("Night", "2026-01-02");
    PfTable *table = pf_table_new(document->arena, "Regions");
    PfTableRow *row = pf_table_add_row(table);
    PfCell *name = pf_cell_name(row, "solve", "main/solve");
    PfCell *time = pf_cell_quantity(row, 12.5, "%");

    pf_table_add_column(table, PF_COLUMN_NAME, "Region");
    pf_table_add_column(table, PF_COLUMN_NUMBER, "Share");
    name->indent = 1;
    name->link = "data";
    name->strong = TRUE;
    name->swatch = PF_COLOUR_ACCENT;
    time->bar = 0.25;
    time->colour = PF_COLOUR_BAD;
    pf_add_table(pf_document_add_section(document, "Data"), table);

    g_autofree char *page = render(SECTIONS_ONLY, document);
    assert_holds(page, "title=\"main/solve\"><div><span class=\"indent\">\u2002\u2002</span>");
    assert_holds(page, "<svg class=\"swatch f-accent\"");
    assert_holds(page, "<a href=\"#data\"><strong>solve</strong></a>");
    assert_holds(page, "data-value=\"12.5\" class=\"bar c-bad\" style=\"--bar:25%\">12.5%<");
}

PF_TEST(html_lays_out_only_wide_charts_again_for_phones)
{
    g_autoptr(PfDocument) document = pf_document_new("Night", "2026-01-02");
    PfBlock *section = pf_document_add_section(document, "Data");
    PfBars *bars = pf_bars_new(document->arena, "Time");

    pf_bar_add_segment(pf_bars_add(bars, "solve"), 2, PF_COLOUR_SERIES);
    bars->chart.caption = pf_text(document->arena, "Longer is *slower*.");
    pf_add_chart(pf_add_grid(section, 2), &bars->chart);
    g_autofree char *in_grid = render(SECTIONS_ONLY, document);
    pf_add_chart(section, &bars->chart);
    g_autofree char *full_width = render(SECTIONS_ONLY, document);

    assert_holds(in_grid, "aria-label=\"Time. Longer is slower.\"");
    ck_assert_ptr_null(strstr(in_grid, "narrow"));
    assert_holds(full_width, "<div class=\"narrow\" hidden");
}

PF_TEST(html_keeps_a_templates_script_and_entities)
{
    static const char *const own[] = {
        "<script>if (a && b < c) put(\"<b>x</b></div>\");</script>",
        "<a href=\"/wiki?a=1&amp;b=2\" title=\"&check;\">&check; &nbsp;&#10003; &amp;check;</a>",
    };
    g_autoptr(PfDocument) document = pf_document_new("&check;", "2026-01-02");
    g_autofree char *skeleton = g_strconcat("<h1 data-slot='title'></h1>", own[0], own[1], NULL);
    g_autofree char *page = render(skeleton, document);

    assert_holds(page, own[0]);
    assert_holds(page, own[1]);
    assert_holds(page, ">&amp;check;</h1>");
}

PF_TEST(html_lets_long_names_wrap_between_their_words)
{
    g_autoptr(PfDocument) document = pf_document_new("Night", "2026-01-02");

    pf_add_paragraph(pf_document_add_section(document, "Data"), "`%s`",
                     "lulesh::Domain::CalcHourglassControl_for_élems");

    g_autofree char *page = render(SECTIONS_ONLY, document);
    assert_holds(page, "<code>lulesh::<wbr>Domain::<wbr>Calc<wbr>Hourglass<wbr>Control_<wbr>for_"
                       "<wbr>élems</code>");
}

PF_TEST(html_sheds_what_is_optional_to_stay_under_two_megabytes)
{
    g_autoptr(PfDocument) document = pf_document_new("Night", "2026-01-02");
    g_autofree char *filler = g_strnfill(100000, 'x');
    PfBlock *large = pf_document_add_section(document, "Large");

    for (int i = 1; i <= 30; i++) {
        PfBlock *fold = pf_add_page_fold(large, pf_arena_printf(document->arena, "Fold %d", i));

        pf_add_table(fold, pf_table_new(document->arena, NULL));
        pf_add_paragraph(fold, "%s", filler);
    }
    pf_add_paragraph(large, "Printed too.");
    pf_add_page_fold(pf_document_add_section(document, "Small"), "Kept");

    g_autofree char *page = render(SECTIONS_ONLY, document);
    ck_assert_uint_le(strlen(page), 2000000);
    assert_holds(page, ">Fold 19<");
    assert_holds(page, "11 more of this section's charts and tables are left out");
    assert_holds(page, "Printed too.");
    assert_holds(page, ">Kept<");
}
