#include "output/picture.h"
#include "output/printed.h"
#include "output/wiki/wiki.h"
#include "report/bars.h"
#include "unit.h"

#include <string.h>

/* Returns: (transfer full): the page. */
static char *render(const PfDocument *document, const PfDialect *dialect)
{
    g_autoptr(PfImages) images = pf_images_new(document, "job");
    g_autoptr(GBytes) page = pf_wiki_render(document, images, dialect);

    return g_strndup(g_bytes_get_data(page, NULL), g_bytes_get_size(page));
}

static PfBlock *add_bars(PfBlock *parent, const char *title, const char *source)
{
    PfBlock *block = pf_add_chart(parent, &pf_bars_new(parent->arena, title)->chart);

    pf_facets_add(&block->facets, "source", source);
    return block;
}

static const char *name_of(const PfImages *images, const PfBlock *block)
{
    return ((const PfImage *)g_hash_table_lookup(images->by_block, block))->name;
}

PF_TEST(a_heading_over_page_only_blocks_is_not_printed)
{
    g_autoptr(PfDocument) document = pf_document_new("Night", "2026-01-02");
    PfBlock *section = pf_document_add_section(document, "Data");

    pf_add_heading(section, 1, "Hidden");
    pf_add_heading(section, 2, "Hidden too");
    pf_add_paragraph(pf_add_group(section, "Fold"), "secret")->page_only = TRUE;
    PfBlock *shown = pf_add_heading(section, 1, "Shown");
    pf_add_paragraph(section, "secret")->page_only = TRUE;
    pf_add_heading(section, 2, "Below");
    pf_add_paragraph(section, "words");

    g_autoptr(GPtrArray) printed = pf_printed_children(section);
    g_autofree char *page = render(document, &pf_markdown);
    ck_assert_uint_eq(printed->len, 3);
    ck_assert_ptr_eq(printed->pdata[0], shown);
    ck_assert_str_eq(strstr(page, "## Data"), "## Data\n\n### Shown\n\n#### Below\n\nwords\n\n");
}

PF_TEST(wiki_links_lead_only_to_what_is_printed)
{
    g_autoptr(PfDocument) document = pf_document_new("Night", "2026-01-02");
    PfBlock *section = pf_document_add_section(document, "Data");
    PfBlock *hidden = pf_add_paragraph(section, "secret");
    PfBlock *list = pf_add_list(document->summary);

    hidden->page_only = TRUE;
    pf_list_add(list, pf_text(document->arena, "one"))->link = section->anchor;
    pf_list_add(list, pf_text(document->arena, "two"))->link = pf_block_anchor(hidden, "hidden");

    g_autofree char *page = render(document, &pf_mediawiki);
    ck_assert_ptr_nonnull(strstr(page, "* one [[#data|Details]]\n* two\n"));
    ck_assert_ptr_nonnull(strstr(page, "<div id=\"data\"></div>\n== Data ==\n"));
}

PF_TEST(picture_names_are_unique_and_outlast_their_neighbours)
{
    g_autoptr(PfDocument) before = pf_document_new("Monday", "2026-01-05");
    g_autoptr(PfDocument) after = pf_document_new("Tuesday", "2026-01-06");
    PfBlock *section = pf_document_add_section(before, "Data");
    const PfBlock *blocks[] = {add_bars(section, "a -> b", "x"), add_bars(section, "a <- b", "x"),
                               add_bars(section, "a -> b", "y"), add_bars(section, "a -> b", "y")};
    PfBlock *survivor = add_bars(pf_document_add_section(after, "Data"), "a -> b", "y");

    pf_facets_add_number(&survivor->facets, "slope", 0.5);
    g_autoptr(PfImages) earlier = pf_images_new(before, "job");
    g_autoptr(PfImages) later = pf_images_new(after, "job");

    for (size_t i = 0; i < G_N_ELEMENTS(blocks); i++) {
        ck_assert(g_str_has_prefix(name_of(earlier, blocks[i]), "job-a-b-"));
        for (size_t j = 0; j < i; j++)
            ck_assert_str_ne(name_of(earlier, blocks[i]), name_of(earlier, blocks[j]));
    }
    ck_assert_str_eq(name_of(later, survivor), name_of(earlier, blocks[2]));
}

PF_TEST(a_very_tall_picture_stays_within_what_a_wiki_scales)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    g_autoptr(PfTheme) theme = pf_theme_new();
    g_autoptr(PfSceneCache) scenes = pf_scene_cache_new(theme, NULL);
    PfBars *bars = pf_bars_new(arena, "Tall");
    guint32 size[2];

    for (int i = 0; i < 1000; i++)
        pf_bar_add_segment(pf_bars_add(bars, "row"), i, PF_COLOUR_SERIES);

    g_autoptr(GBytes) png =
        pf_picture_render(scenes, &bars->chart, PF_CONTENT_WIDTH, PF_PICTURE_PNG, NULL);
    ck_assert_ptr_nonnull(png);
    memcpy(size, (const char *)g_bytes_get_data(png, NULL) + 16, sizeof size);
    ck_assert_double_eq_tol((double)GUINT32_FROM_BE(size[0]) * GUINT32_FROM_BE(size[1]), 12.45e6,
                            0.05e6);
}
