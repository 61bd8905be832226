#include "chart/samples.h"

#include "report/bars.h"
#include "report/heat_map.h"
#include "report/plot.h"

#include <math.h>

#define NEW_YEAR_2026 1767225600.0
#define DAY 86400.0

static const char *const names[] = {
    "solver.cpp:118",
    "std::vector<mesh::Cell<double, 3>, std::allocator<mesh::Cell<double, 3>>>::push_back(Cell&&)",
    "queue.c:41",
    "grid::Exchange::operator()(Halo const&) const",
    "größe_берег.c:7",
};

static const char *name_of(int index)
{
    return names[index % G_N_ELEMENTS(names)];
}

static PfPlot *titled_plot(PfArena *arena, const char *x_title, const char *y_title,
                           const char *y_unit)
{
    PfPlot *plot = pf_plot_new(arena, y_title);

    plot->x.title = x_title;
    plot->y.title = y_title;
    plot->y.unit = y_unit;
    return plot;
}

static PfPlot *curves(PfArena *arena)
{
    PfPlot *plot = titled_plot(arena, "Line speedup", "Program speedup", "%");

    plot->x.unit = "%";
    plot->y.includes_zero = TRUE;
    plot->y.min = -21;
    plot->y.max = 51;
    for (int i = 0; i < 3; i++) {
        PfSeries *series = pf_plot_add_series(plot, name_of(i), PF_COLOUR_SERIES + i,
                                              PF_SERIES_LINE | PF_SERIES_MARKERS);

        for (int x = 0; x <= 100; x += 10) {
            double y = x * (0.6 - 0.35 * i) + 3 * sin(x * (i + 1));
            PfPoint *point = pf_series_add(series, x, y);

            *point = (PfPoint){x, y, y - 2, y + 2, y - 7, y + 7, .tooltip = "a level"};
        }
    }
    return plot;
}

static PfPlot *scatter(PfArena *arena)
{
    PfPlot *plot = titled_plot(arena, "Samples", "Slope", "ratio");
    PfSeries *series = pf_plot_add_series(plot, NULL, PF_COLOUR_SERIES, PF_SERIES_MARKERS);

    plot->x.scale = PF_SCALE_LOG;
    plot->y.includes_zero = TRUE;
    for (int i = 0; i < 30; i++)
        pf_series_add(series, pow(1.6, i), sin(i * i) * i / 40)->label = name_of(i);
    return plot;
}

static PfPlot *tails(PfArena *arena)
{
    PfPlot *plot = titled_plot(arena, "Percentile", "Latency", "ns");

    plot->x.scale = PF_SCALE_NINES;
    plot->y.scale = PF_SCALE_LOG;
    pf_axis_add_guide(&plot->y, 33e6, NAN, "frame budget", PF_COLOUR_BAD);
    for (int i = 0; i < 10; i++) {
        PfSeries *series = pf_plot_add_series(plot, pf_arena_printf(arena, "path %d", i),
                                              PF_COLOUR_SERIES + i, PF_SERIES_STEPS);

        for (int step = 0; step <= 20; step++)
            pf_series_add(series, 100 - pow(10, 2 - step / 5.0), 1e6 * (i + 1) * pow(1.12, step));
    }
    return plot;
}

static PfPlot *trend(PfArena *arena)
{
    PfPlot *plot = titled_plot(arena, NULL, "Memory", "bytes");
    PfSeries *series =
        pf_plot_add_series(plot, "peak", PF_COLOUR_SERIES, PF_SERIES_LINE | PF_SERIES_BAND);

    plot->x.scale = PF_SCALE_DATE;
    pf_axis_add_guide(&plot->x, NEW_YEAR_2026 + 60 * DAY, NAN, "step", PF_COLOUR_NONE);
    pf_axis_add_guide(&plot->x, 0, NEW_YEAR_2026 + 20 * DAY, "old machine", PF_COLOUR_FAINT);
    for (int day = 0; day < 90; day++) {
        double y = day / 4 == 9 ? NAN : (day < 60 ? 5e8 : 6e8) + 1e7 * sin(day * day);
        PfPoint *point = pf_series_add(series, NEW_YEAR_2026 + day * DAY, y);

        point->low = y - 2e7;
        point->high = y + 2e7;
    }
    return plot;
}

static PfPlot *stacks(PfArena *arena)
{
    PfPlot *plot = titled_plot(arena, "Ranks", "Time", "s");

    plot->x.scale = PF_SCALE_LOG;
    for (int ranks = 1; ranks <= 4096; ranks *= 2)
        pf_axis_add_tick(&plot->x, ranks, pf_arena_printf(arena, "%d", ranks));
    for (int i = 0; i < 4; i++) {
        PfSeries *series =
            pf_plot_add_series(plot, name_of(i), PF_COLOUR_SERIES + i, PF_SERIES_STACKED);

        for (int ranks = 1; ranks <= 4096; ranks *= 2)
            pf_series_add(series, ranks, 10 + 30.0 / ranks + i * log2(ranks));
    }
    return plot;
}

static PfBars *estimates(PfArena *arena)
{
    PfBars *bars = pf_bars_new(arena, "Estimates");

    bars->axis.title = "Slope";
    bars->axis.includes_zero = TRUE;
    bars->axis.max = 1;
    pf_axis_add_guide(&bars->axis, -0.05, 0.05, "too small to matter", PF_COLOUR_NONE);
    for (int i = 0; i < 6; i++) {
        PfBar *bar = pf_bars_add(bars, name_of(i));

        bar->group = i < 3 ? "tonight" : name_of(1);
        bar->detail = "item (latency)";
        bar->estimate = 0.9 - 0.25 * i;
        bar->low = bar->estimate - 0.2;
        bar->high = bar->estimate + 0.2;
        bar->figure = pf_arena_printf(arena, "%+.2f", bar->estimate);
        bar->remark = i < 3 ? "helps" : "contention";
        bar->colour = bar->remark_colour = i < 3 ? PF_COLOUR_GOOD : PF_COLOUR_BAD;
        for (int run = 0; i == 2 && run < 8; run++)
            g_array_append_vals(bar->replicates, &(double){bar->estimate + sin(run) / 4}, 1);
    }
    return bars;
}

static PfBars *stacked_bars(PfArena *arena)
{
    PfBars *bars = pf_bars_new(arena, "Stages");

    bars->axis.title = "Time";
    bars->axis.unit = "us";
    for (int i = 0; i < 4; i++) {
        PfBar *bar = pf_bars_add(bars, name_of(2 * i));

        pf_chart_add_legend(&bars->chart, name_of(i), PF_COLOUR_SERIES + i);
        bar->figure = "12.5 ms";
        for (int part = 0; part < 4; part++)
            pf_bar_add_segment(bar, 4000 * sin(i + part) + 3000, PF_COLOUR_SERIES + part)->label =
                "stage";
    }
    return bars;
}

static PfHeatMap *heat_map(PfArena *arena, int rows, int columns)
{
    PfHeatMap *map = pf_heat_map_new(arena, "Heat", rows, columns);

    map->row_title = "Line";
    map->column_title = "Level";
    map->value_title = "Change in time";
    map->unit = "%";
    for (int column = 0; column < columns; column++)
        map->columns[column].label = pf_arena_printf(arena, "%d", 5 * column);
    for (int row = 0; row < rows; row++) {
        map->rows[row].label = name_of(row);
        for (int column = 0; column < columns; column++) {
            double value = round(20 * sin(row + column / 3.0));

            if ((row + column) % 7 != 0)
                *pf_heat_map_cell(map, row, column) =
                    (PfHeatCell){value, pf_arena_printf(arena, "%.0f", value)};
        }
    }
    return map;
}

GPtrArray *pf_sample_charts(PfArena *arena)
{
    GPtrArray *charts = pf_arena_list(arena);

    g_ptr_array_add(charts, curves(arena));
    g_ptr_array_add(charts, scatter(arena));
    g_ptr_array_add(charts, tails(arena));
    g_ptr_array_add(charts, trend(arena));
    g_ptr_array_add(charts, stacks(arena));
    g_ptr_array_add(charts, estimates(arena));
    g_ptr_array_add(charts, stacked_bars(arena));
    g_ptr_array_add(charts, heat_map(arena, 5, 21));
    g_ptr_array_add(charts, heat_map(arena, 4, 6));
    g_ptr_array_add(charts, heat_map(arena, 70, 300));
    return charts;
}

GPtrArray *pf_sample_charts_of(PfArena *arena, PfScale scale, double a, double b)
{
    const double values[] = {a, b};
    GPtrArray *charts = pf_arena_list(arena);
    PfPlot *plot = titled_plot(arena, "x", "y", "s");
    PfSeries *line = pf_plot_add_series(plot, "line", 0, PF_SERIES_LINE | PF_SERIES_MARKERS);
    PfSeries *area = pf_plot_add_series(plot, "area", 0, PF_SERIES_STACKED);
    PfBars *bars = pf_bars_new(arena, "bars");
    PfHeatMap *map = pf_heat_map_new(arena, "map", 1, 2);

    plot->x.scale = plot->y.scale = bars->axis.scale = scale;
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        PfBar *bar = pf_bars_add(bars, "row");

        *pf_series_add(line, 0, 0) = (PfPoint){values[i], values[i], a, b, a, b, "point"};
        pf_series_add(area, values[i], values[i]);
        pf_bar_add_segment(bar, values[i], PF_COLOUR_NONE);
        bar->estimate = bar->low = values[i];
        bar->high = b;
        pf_heat_map_cell(map, 0, i)->value = values[i];
    }
    g_ptr_array_add(charts, plot);
    g_ptr_array_add(charts, bars);
    g_ptr_array_add(charts, map);
    return charts;
}
