#include "chart/polyline.h"
#include "stats/moments.h"
#include "unit.h"

#include <math.h>

PF_TEST(chart_thinning_keeps_each_columns_extremes)
{
    g_autoptr(GArray) line = g_array_new(FALSE, FALSE, sizeof(PfPosition));

    for (int i = 0; i < 1000; i++) {
        PfPosition point = {i / 100.0, 0};

        if (i % 100 == 30 || i % 100 == 60)
            point.y = i % 100 == 30 ? i : -i;
        g_array_append_val(line, point);
    }

    g_autoptr(GArray) thinned = pf_polyline_thin(line);
    ck_assert_uint_eq(thinned->len, 2 * 10 + 2);
    for (int column = 0; column < 10; column++) {
        ck_assert_double_eq(g_array_index(thinned, PfPosition, 2 * column + 1).y,
                            100 * column + 30);
        ck_assert_double_eq(g_array_index(thinned, PfPosition, 2 * column + 2).y,
                            -(100 * column + 60));
    }
}

PF_TEST(chart_thinning_keeps_gaps)
{
    const PfPosition points[] = {{0, NAN}, {5, 1}, {10, NAN}, {15, NAN}, {20, 2}};
    g_autoptr(GArray) line = g_array_new(FALSE, FALSE, sizeof(PfPosition));

    g_array_append_vals(line, points, G_N_ELEMENTS(points));

    g_autoptr(GArray) thinned = pf_polyline_thin(line);
    ck_assert_uint_eq(thinned->len, 3);
    ck_assert_double_nan(g_array_index(thinned, PfPosition, 1).y);
}

PF_TEST(chart_simplifying_keeps_bends_spikes_and_gaps)
{
    const PfPosition points[] = {{0, 0}, {1, 1.1}, {2, 2},   {3, 3}, {4, 3}, {4, 9},
                                 {4, 5}, {5, 5},   {6, NAN}, {7, 5}, {8, 5}, {9, 5}};
    const guint kept[] = {0, 3, 4, 5, 6, 7, 8, 9, 11};
    g_autoptr(GArray) line = g_array_new(FALSE, FALSE, sizeof(PfPosition));

    g_array_append_vals(line, points, G_N_ELEMENTS(points));

    g_autoptr(GArray) simplified = pf_polyline_simplify(line);
    ck_assert_uint_eq(simplified->len, G_N_ELEMENTS(kept));
    for (guint i = 0; i < G_N_ELEMENTS(kept); i++) {
        PfPosition point = g_array_index(simplified, PfPosition, i);

        ck_assert_double_eq(point.x, points[kept[i]].x);
        ck_assert_int_eq(pf_order(point.y, points[kept[i]].y), 0);
    }
}

PF_TEST(chart_simplifying_does_not_drift_from_a_gentle_curve)
{
    g_autoptr(GArray) line = g_array_new(FALSE, FALSE, sizeof(PfPosition));

    for (int x = 0; x <= 600; x++)
        g_array_append_vals(line, &(PfPosition){x, 10 * sin(x / 30.0)}, 1);

    g_autoptr(GArray) simplified = pf_polyline_simplify(line);
    ck_assert_uint_lt(simplified->len, 60);
    for (guint i = 1; i < simplified->len; i++) {
        PfPosition from = g_array_index(simplified, PfPosition, i - 1);
        PfPosition to = g_array_index(simplified, PfPosition, i);

        ck_assert_double_eq_tol((from.y + to.y) / 2, 10 * sin((from.x + to.x) / 60), 0.22);
    }
}

PF_TEST(chart_clipping_keeps_the_slope)
{
    PfBox box = {0, 0, 100, 10};
    PfPosition from = {0, 0};
    PfPosition to = {100, 40};

    ck_assert(pf_clip_segment(&from, &to, box));
    ck_assert_double_eq(to.x, 25);
    ck_assert_double_eq(to.y, 10);
    ck_assert(!pf_clip_segment(&(PfPosition){0, 20}, &(PfPosition){100, 11}, box));
}
