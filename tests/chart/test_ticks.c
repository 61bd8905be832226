#include "chart/ticks.h"
#include "unit.h"

#define NEW_YEAR_2026 1767225600.0
#define DAY 86400.0

static PfAxis axis_of(PfArena *arena, PfScale scale, const char *title, const char *unit)
{
    PfAxis axis = {.scale = scale, .title = title, .unit = unit};

    pf_axis_init(&axis, arena);
    return axis;
}

static void assert_labels(const PfAxis *axis, double min, double max, const char *expected)
{
    g_autoptr(GString) labels = g_string_new(NULL);
    PfRuler ruler = pf_ruler_begin(axis);

    pf_ruler_include(&ruler, min);
    pf_ruler_include(&ruler, max);
    pf_ruler_settle(&ruler, 0);

    const GArray *ticks = pf_ticks(&ruler, 5, axis->arena);
    for (guint i = 0; i < ticks->len; i++)
        g_string_append_printf(labels, "%s%s", i > 0 ? "|" : "",
                               g_array_index(ticks, PfTick, i).label);
    ck_assert_str_eq(labels->str, expected);
}

PF_TEST(chart_linear_ticks_are_round)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    PfAxis axis = axis_of(arena, PF_SCALE_LINEAR, "Title", NULL);

    assert_labels(&axis, 0, 100, "0|20|40|60|80|100");
    assert_labels(&axis, -0.13, 0.3, "−0.1|0|0.1|0.2|0.3");
    assert_labels(&axis, 0, 2e6, "0|0.5M|1.0M|1.5M|2.0M");
    axis.whole_numbers = TRUE;
    assert_labels(&axis, 0, 2, "0|1|2");
}

PF_TEST(chart_ticks_are_round_in_the_unit_shown)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    PfAxis titled = axis_of(arena, PF_SCALE_LINEAR, "Memory", "bytes");
    PfAxis untitled = axis_of(arena, PF_SCALE_LINEAR, NULL, "ns");

    assert_labels(&titled, 0, 0x1p22, "0|1|2|3|4");
    assert_labels(&untitled, 1e7, 1.4e7, "10 ms|11 ms|12 ms|13 ms|14 ms");
}

PF_TEST(chart_other_scales_have_their_own_ticks)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    PfAxis logarithmic = axis_of(arena, PF_SCALE_LOG, "Title", NULL);
    PfAxis nines = axis_of(arena, PF_SCALE_NINES, "Title", NULL);
    PfAxis dates = axis_of(arena, PF_SCALE_DATE, NULL, NULL);

    assert_labels(&logarithmic, 0.1, 1000, "0.1|1|10|100|1,000");
    assert_labels(&logarithmic, 1, 20, "1|2|5|10|20");
    assert_labels(&nines, 0, 99.9, "0|50|90|99|99.9");
    assert_labels(&dates, NEW_YEAR_2026, NEW_YEAR_2026 + 20 * DAY, "5 Jan|12 Jan|19 Jan");
    assert_labels(&dates, NEW_YEAR_2026, NEW_YEAR_2026 + 100 * DAY,
                  "Jan 2026|Feb 2026|Mar 2026|Apr 2026");
}

PF_TEST(chart_given_ticks_replace_the_automatic_ones)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    PfAxis axis = axis_of(arena, PF_SCALE_LINEAR, "Title", NULL);

    pf_axis_add_tick(&axis, 7, "late");
    pf_axis_add_tick(&axis, 2, "early");
    pf_axis_add_tick(&axis, 11, "outside");
    assert_labels(&axis, 0, 10, "early|late");
}

PF_TEST(chart_times_over_many_decades_each_have_their_unit)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    PfAxis axis = axis_of(arena, PF_SCALE_LOG, "Time", "ns");

    assert_labels(&axis, 50, 1e9, "100 ns|1 µs|10 µs|100 µs|1 ms|10 ms|100 ms|1 s");
    assert_labels(&axis, 1e3, 2e4, "1|2|5|10|20");
}
