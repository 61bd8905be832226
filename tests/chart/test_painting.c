#include "chart/paint.h"
#include "chart/scene_cache.h"
#include "report/plot.h"
#include "unit.h"

#include <libxml/parser.h>
#include <string.h>

/* Returns: (transfer full): the scene as the text of an SVG element. */
static char *svg_of(const PfScene *scene)
{
    xmlNode *parent = xmlNewNode(NULL, BAD_CAST "figure");
    xmlBuffer *buffer = xmlBufferCreate();

    xmlNodeDump(buffer, NULL, pf_paint_svg(scene, parent), 0, 0);

    char *text = g_strdup((const char *)xmlBufferContent(buffer));
    xmlBufferFree(buffer);
    xmlFreeNode(parent);
    return text;
}

PF_TEST(chart_names_stay_text_in_svg)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    g_autoptr(PfTheme) theme = pf_theme_new();
    g_autoptr(PfSceneCache) scenes = pf_scene_cache_new(theme, NULL);
    PfPlot *plot = pf_plot_new(arena, "title");
    PfSeries *series = pf_plot_add_series(plot, "<b>&lt;\"\x01", 0, PF_SERIES_MARKERS);

    pf_series_add(series, 1, 1)->tooltip = "</title>\xff";

    g_autofree char *svg = svg_of(pf_scene_cache_get(scenes, &plot->chart, 680));
    xmlDoc *parsed = xmlReadDoc(BAD_CAST svg, NULL, NULL, XML_PARSE_NONET);
    ck_assert_ptr_nonnull(parsed);
    xmlFreeDoc(parsed);
    ck_assert_ptr_nonnull(strstr(svg, "data-series=\"&lt;b&gt;&amp;lt;&quot;\\x01\""));
    ck_assert_ptr_nonnull(strstr(svg, ">&lt;b&gt;&amp;lt;\"\\x01</text>"));
    ck_assert_ptr_nonnull(strstr(svg, "<title>&lt;/title&gt;"));
    ck_assert_ptr_null(strstr(svg, "style="));
    ck_assert_ptr_null(strstr(svg, " id="));
}

PF_TEST(chart_svg_paths_are_compact)
{
    g_autoptr(PfTheme) theme = pf_theme_new();
    g_autoptr(PfSceneCache) scenes = pf_scene_cache_new(theme, NULL);
    PfScene *scene = pf_scene_new(theme, pf_scene_cache_typesetter(scenes), 100);

    pf_scene_path(scene, pf_tint(PF_COLOUR_SERIES + 9, 0.05));
    pf_scene_segment(scene, 10.04, 0.5, 100, 0.5);
    pf_scene_line_to(scene, 101.26, 0.2);
    pf_scene_curve_to(scene, (PfPosition){1, 2}, (PfPosition){3, 4}, (PfPosition){5, 6});
    pf_scene_close_path(scene);

    g_autofree char *svg = svg_of(scene);
    ck_assert_ptr_nonnull(strstr(svg, "d=\"M10 0.5h90l1.3-0.3C1 2 3 4 5 6z\""));
    ck_assert_ptr_nonnull(strstr(svg, "class=\"f-series-2\" fill-opacity=\"0.05\""));
    pf_scene_free(scene);
}

PF_TEST(chart_cairo_paints_the_themes_colour)
{
    g_autoptr(PfTheme) theme = pf_theme_new();
    g_autoptr(PfSceneCache) scenes = pf_scene_cache_new(theme, NULL);
    PfScene *scene = pf_scene_new(theme, pf_scene_cache_typesetter(scenes), 1);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 1, 1);
    cairo_t *cr = cairo_create(surface);
    PfRgb rgb = pf_theme_colour(theme, PF_MODE_LIGHT, PF_COLOUR_BAD);
    guint32 pixel = 0;

    pf_scene_rectangle(scene, pf_fill(PF_COLOUR_BAD), (PfBox){-5, -5, 5, 5}, 2);
    pf_paint_cairo(scene, cr);
    cairo_surface_flush(surface);
    memcpy(&pixel, cairo_image_surface_get_data(surface), sizeof pixel);
    ck_assert_uint_eq(pixel, 0xFF000000U | rgb.red << 16 | rgb.green << 8 | rgb.blue);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    pf_scene_free(scene);
}

PF_TEST(chart_elision_fits_and_keeps_both_ends)
{
    g_autoptr(PfTypesetter) typesetter = pf_typesetter_new("Liberation Sans", NULL);
    g_autofree char *middle = g_strnfill(100000, 'm');
    g_autofree char *name = g_strconcat("größe", middle, ".c:12", NULL);
    PfFont font = {.size = 11};

    for (int width = 0; width < 300; width += 7) {
        g_autofree char *elided = pf_typesetter_elide(typesetter, font, name, width);
        double taken = pf_typesetter_width(typesetter, font, elided);

        ck_assert(taken <= width && taken > width / 2.0 - 2 * font.size);
        if (width > 100)
            ck_assert(g_str_has_prefix(elided, "größe") && g_str_has_suffix(elided, ".c:12"));
    }

    g_autofree char *whole = pf_typesetter_elide(typesetter, font, "a\nb", 100);
    ck_assert_str_eq(whole, "a\\nb");
}

PF_TEST(chart_elision_cuts_between_words)
{
    g_autoptr(PfTypesetter) typesetter = pf_typesetter_new("Liberation Sans", NULL);
    g_autoptr(GRegex) whole_words =
        g_regex_new("^(tool_?(tracking_?(post)?)?)?…((_?post)?Processor)?_?input$", 0, 0, NULL);

    for (int width = 70; width < 160; width += 3) {
        g_autofree char *elided = pf_typesetter_elide(typesetter, (PfFont){.size = 11},
                                                      "tool_tracking_postProcessor_input", width);

        ck_assert_msg(g_regex_match(whole_words, elided, 0, NULL), "%d: %s", width, elided);
    }
}
