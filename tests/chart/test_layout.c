#include "chart/samples.h"
#include "chart/scene.h"
#include "chart/scene_cache.h"
#include "report/bars.h"
#include "report/heat_map.h"
#include "report/plot.h"
#include "unit.h"

#include <float.h>
#include <math.h>

#define SLACK 0.01

static void assert_inside(const PfScene *scene, PfBox box, const char *what)
{
    if (!(box.left >= -SLACK && box.top >= -SLACK && box.right <= scene->width + SLACK &&
          box.bottom <= scene->height + SLACK))
        ck_abort_msg("%s at (%g, %g) leaves the scene of width %g", what, box.left, box.top,
                     scene->width);
}

static void assert_text_is_clear(const PfScene *scene, guint index)
{
    const PfSceneItem *item = &g_array_index(scene->items, PfSceneItem, index);

    assert_inside(scene, item->text.box, item->text.content);
    for (guint i = 0; i < index; i++) {
        const PfSceneItem *other = &g_array_index(scene->items, PfSceneItem, i);

        if (other->type == PF_ITEM_TEXT && pf_boxes_overlap(item->text.box, other->text.box))
            ck_abort_msg("\"%s\" overlaps \"%s\" at width %g", item->text.content,
                         other->text.content, scene->width);
    }
}

static void assert_tidy(const PfScene *scene)
{
    ck_assert(scene->height > 0 && scene->height < 1000);
    for (guint i = 0; i < scene->steps->len; i++) {
        PfPosition to = g_array_index(scene->steps, PfStep, i).to;

        assert_inside(scene, (PfBox){to.x, to.y, to.x, to.y}, "a path");
    }
    for (guint i = 0; i < scene->items->len; i++) {
        const PfSceneItem *item = &g_array_index(scene->items, PfSceneItem, i);

        if (item->type == PF_ITEM_TEXT) {
            assert_text_is_clear(scene, i);
        } else if (item->type == PF_ITEM_RECTANGLE) {
            assert_inside(scene, item->rectangle.box, "a rectangle");
        } else if (item->type == PF_ITEM_CIRCLE) {
            PfPosition at = item->circle.centre;

            assert_inside(scene, (PfBox){at.x, at.y, at.x, at.y}, "a circle");
        }
    }
}

static void assert_all_tidy(const GPtrArray *charts)
{
    static const double widths[] = {680, 330, 213};
    g_autoptr(PfTheme) theme = pf_theme_new();
    g_autoptr(PfSceneCache) scenes = pf_scene_cache_new(theme, NULL);

    for (guint i = 0; i < charts->len; i++) {
        for (size_t w = 0; w < G_N_ELEMENTS(widths); w++)
            assert_tidy(pf_scene_cache_get(scenes, charts->pdata[i], widths[w]));
    }
}

PF_TEST(chart_text_stays_inside_and_apart)
{
    g_autoptr(PfArena) arena = pf_arena_new();

    assert_all_tidy(pf_sample_charts(arena));
}

PF_TEST(chart_of_degenerate_data_is_tidy)
{
    static const double pairs[][2] = {
        {0, 0},
        {5, 5},
        {-3, -3},
        {NAN, NAN},
        {NAN, 1},
        {1, 1e300},
        {-DBL_MAX, DBL_MAX},
        {-INFINITY, INFINITY},
        {1e-320, 2e-320},
        {1, 1 + 1e-15},
        {1e9, 1e9 + 3},
        {1e300, 1e300},
        {-1e300, 1e300},
        {100, 100},
        {1e-300, 1e300},
        {-1e11, 1e11},
    };
    g_autoptr(PfArena) arena = pf_arena_new();
    GPtrArray *charts = pf_arena_list(arena);

    g_ptr_array_add(charts, pf_plot_new(arena, "empty"));
    g_ptr_array_add(charts, pf_bars_new(arena, "empty"));
    g_ptr_array_add(charts, pf_heat_map_new(arena, "empty", 0, 0));
    for (PfScale scale = PF_SCALE_LINEAR; scale <= PF_SCALE_DATE; scale++) {
        for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
            g_ptr_array_extend(charts, pf_sample_charts_of(arena, scale, pairs[i][0], pairs[i][1]),
                               NULL, NULL);
    }
    assert_all_tidy(charts);
}

PF_TEST(chart_size_does_not_grow_with_the_points)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    g_autoptr(PfTheme) theme = pf_theme_new();
    g_autoptr(PfSceneCache) scenes = pf_scene_cache_new(theme, NULL);
    PfPlot *plot = pf_plot_new(arena, "dense");
    PfSeries *series = pf_plot_add_series(plot, "noise", 0, PF_SERIES_LINE | PF_SERIES_MARKERS);

    for (int i = 0; i < 100000; i++)
        pf_series_add(series, i, i % 3 == 0 ? NAN : sin(i));

    const PfScene *scene = pf_scene_cache_get(scenes, &plot->chart, 680);
    ck_assert_uint_lt(scene->steps->len, 4 * 680);
    ck_assert_uint_lt(scene->items->len, 100);
    ck_assert_ptr_eq(scene, pf_scene_cache_get(scenes, &plot->chart, 680));
}

PF_TEST(chart_labels_that_would_read_alike_are_written_whole)
{
    static const char *const labels[] = {
        "ComputeBenchmark.compute_sameKey computeType=ConcurrentHashMap threads=32 [thrpt]",
        "ComputeBenchmark.compute_spread computeType=ConcurrentHashMap threads=32 [thrpt]",
    };
    g_autoptr(PfArena) arena = pf_arena_new();
    g_autoptr(PfTheme) theme = pf_theme_new();
    g_autoptr(PfSceneCache) scenes = pf_scene_cache_new(theme, NULL);
    PfBars *bars = pf_bars_new(arena, "long names");
    size_t whole = 0;

    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        pf_bars_add(bars, labels[i])->estimate = 1;

    const PfScene *scene = pf_scene_cache_get(scenes, &bars->chart, 680);
    for (guint i = 0; i < scene->items->len && whole < G_N_ELEMENTS(labels); i++) {
        const PfSceneItem *item = &g_array_index(scene->items, PfSceneItem, i);

        whole += item->type == PF_ITEM_TEXT && g_str_equal(item->text.content, labels[whole]);
    }
    ck_assert_uint_eq(whole, G_N_ELEMENTS(labels));
    assert_tidy(scene);
}
