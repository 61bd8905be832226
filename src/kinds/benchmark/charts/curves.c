#include "kinds/benchmark/charts/curves.h"

#include "base/words.h"
#include "kinds/benchmark/analysis/families.h"
#include "report/pieces.h"
#include "report/plot.h"
#include "stats/ranking.h"

#include <math.h>
#include <string.h>

#define TOP_PER_PLOT 3
#define PLOT_HEIGHT 110
#define LONGEST_TITLE 60
#define FEWEST_REPEATS 3
#define MOST_POINTS 200
#define MOST_TICKS 12

static size_t most_plots(const PfBenchmarkView *view)
{
    return MAX(1, view->top / TOP_PER_PLOT);
}

static PfColour baseline_colour(const PfBenchmarkView *view)
{
    return pf_document_colour(view->presentation->document, "source", view->source->baseline->name);
}

static PfPlot *new_plot(const PfBenchmarkView *view, const char *name, const char *whole_name,
                        const PfBenchmarkSeries *series)
{
    g_autofree char *title = pf_abridge(name, LONGEST_TITLE);
    PfPlot *plot = pf_plot_new(view->arena, title);

    plot->chart.tooltip = strcmp(title, whole_name) != 0 ? whole_name : NULL;
    plot->height = PLOT_HEIGHT;
    plot->hides_legend = view->source->baseline == NULL;
    plot->y.unit = series->unit;
    if (strcmp(series->metric, series->unit) != 0)
        plot->y.title = pf_benchmark_title(view->arena, series->metric);
    return plot;
}

static PfBlock *add_grid(PfBlock *parent, size_t plots, const char *title, PfText *text)
{
    PfBlock *grid = pf_add_grid(parent, MIN(plots, 2));

    grid->title = title;
    grid->text = text;
    return grid;
}

static void add_repeats(PfPlot *plot, const PfSource *source, const PfBenchmarkSeries *series,
                        PfColour colour)
{
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
    if (series->is_unordered)
        return;

    for (guint i = 0; i < series->repeats->len; i++) {
        const PfBenchmarkRepeat *repeat = &g_array_index(series->repeats, PfBenchmarkRepeat, i);

        for (guint j = 0; j < repeat->count && pf_suite_night(source->model, repeat->file) == 0;
             j++)
            g_array_append_val(values, repeat->value);
    }

    pf_series_add_in_order(pf_plot_add_series(plot, source->name, colour, PF_SERIES_MARKERS),
                           values, MOST_POINTS / 2);
}

static const PfBenchmarkSeries *series_to_show(const PfBenchmark *benchmark)
{
    const PfBenchmarkSeries *worst = pf_benchmark_worst_series(benchmark);

    return worst != NULL ? worst : pf_benchmark_main(benchmark);
}

static PfPlot *plot_repeats(const PfBenchmarkView *view, const PfBenchmark *benchmark)
{
    const PfBenchmarkSeries *series = series_to_show(benchmark);
    const PfBenchmarkSeries *before = pf_benchmark_view_before(view, benchmark, series);
    PfPlot *plot = new_plot(view, benchmark->short_name, benchmark->name, series);
    double highest = fmax(pf_benchmark_highest_drawn(series),
                          before != NULL ? pf_benchmark_highest_drawn(before) : NAN);

    plot->x.title = "Repeat";
    plot->x.whole_numbers = TRUE;
    if (highest > 0 &&
        highest < fmax(series->tonight.max, before != NULL ? before->tonight.max : 0))
        plot->y.max = highest;
    if (before != NULL) {
        add_repeats(plot, view->source->baseline, before, baseline_colour(view));
        pf_axis_add_guide(&plot->y, before->tonight.figure, NAN, NULL, baseline_colour(view));
    }
    add_repeats(plot, view->source, series, view->colour);
    pf_axis_add_guide(&plot->y, series->tonight.figure, NAN, NULL, view->colour);
    return plot;
}

/* Returns: (transfer full): positions in view->ranked: those in findings, or else the noisiest. */
static GArray *choose_repeats(const PfBenchmarkView *view)
{
    guint count = view->told > 0 ? view->told : view->ranked->len;
    g_autofree double *scores = g_new(double, count);

    for (guint i = 0; i < count; i++) {
        const PfBenchmarkSeries *series = series_to_show(view->ranked->pdata[i]);

        scores[i] = view->told > 0 ? count - i : pf_benchmark_spread(&series->tonight);
        if (series->is_unordered || series->tonight.repeats < FEWEST_REPEATS)
            scores[i] = 0;
    }
    return pf_highest(scores, count, 0,
                      view->told > 0 ? most_plots(view) : MIN(most_plots(view), 2));
}

void pf_benchmark_add_repeats(const PfBenchmarkView *view, PfBlock *parent)
{
    g_autoptr(GArray) chosen = choose_repeats(view);
    if (chosen->len == 0)
        return;

    const char *title = view->told > 0                    ? "Repeats of those that changed"
                        : chosen->len < view->ranked->len ? "Repeats of the noisiest"
                                                          : "Repeats in their order";
    PfBlock *grid =
        add_grid(parent, chosen->len, title,
                 pf_text(view->arena, "The line is the median. A slope or a step among "
                                      "the dots means that the machine was not steady."));
    for (guint i = 0; i < chosen->len; i++) {
        const PfBenchmark *benchmark = view->ranked->pdata[pf_index_at(chosen, i)];
        PfPlot *plot = plot_repeats(view, benchmark);
        PfBlock *figure = pf_add_chart(grid, &plot->chart);
        PfWatched *watched = series_to_show(benchmark)->watched;

        pf_facets_add(&figure->facets, "benchmark", benchmark->name);
        watched->anchor = pf_block_anchor(figure, plot->chart.title);
    }
}

static const PfFamilyMember *member_at(const PfBenchmarkFamily *family, guint index)
{
    return &g_array_index(family->members, PfFamilyMember, index);
}

static void add_curve(const PfBenchmarkView *view, PfPlot *plot, const PfBenchmarkFamily *family,
                      gboolean is_baseline)
{
    unsigned style = PF_SERIES_LINE | PF_SERIES_MARKERS | (is_baseline ? PF_SERIES_DASHED : 0);
    guint stride = 1 + (family->members->len - 1) / MOST_POINTS;
    PfSeries *curve = NULL;

    for (guint i = 0; i < family->members->len; i += stride) {
        const PfBenchmark *benchmark = member_at(family, i)->benchmark;
        const PfBenchmarkSeries *series = pf_benchmark_main(benchmark);

        if (is_baseline)
            series = pf_benchmark_view_before(view, benchmark, series);
        if (series == NULL)
            continue;
        if (curve == NULL)
            curve = is_baseline ? pf_plot_add_series(plot, view->source->baseline->name,
                                                     baseline_colour(view), style)
                                : pf_plot_add_series(plot, view->source->name, view->colour, style);

        PfPoint *point = pf_series_add(curve, member_at(family, i)->size, series->tonight.figure);
        point->low = series->tonight.lower_quartile;
        point->high = series->tonight.upper_quartile;
        point->tooltip = pf_arena_printf(view->arena, "%s: %s", benchmark->short_name,
                                         pf_quantity(point->y, series->unit).text);
    }
}

/* Sizes that multiply want a logarithmic axis, and ticks of their own. */
static void set_scales(PfPlot *plot, const PfBenchmarkFamily *family)
{
    guint count = family->members->len;
    double least = INFINITY;
    double most = -INFINITY;

    for (guint i = 0; i < count; i++) {
        double size = member_at(family, i)->size;
        double figure = pf_benchmark_main(member_at(family, i)->benchmark)->tonight.figure;

        least = fmin(least, figure);
        most = fmax(most, figure);
        if (count <= MOST_TICKS)
            pf_axis_add_tick(&plot->x, size,
                             size == floor(size) ? pf_count(size).text : pf_number(size).text);
    }
    if (pf_spans_decades(member_at(family, 0)->size, member_at(family, count - 1)->size))
        plot->x.scale = PF_SCALE_LOG;
    if (plot->x.scale == PF_SCALE_LOG && pf_spans_decades(least, most))
        plot->y.scale = PF_SCALE_LOG;
    else
        plot->y.includes_zero = TRUE;
}

static PfPlot *plot_family(const PfBenchmarkView *view, const PfBenchmarkFamily *family)
{
    PfPlot *plot = new_plot(view, family->name, family->name,
                            pf_benchmark_main(member_at(family, 0)->benchmark));

    plot->x.title = family->parameter != NULL ? family->parameter : "N";
    set_scales(plot, family);
    add_curve(view, plot, family, TRUE);
    add_curve(view, plot, family, FALSE);
    return plot;
}

/* Those with a finding come first, and then the longest. */
static double family_score(const PfBenchmarkFamily *family)
{
    double score = family->members->len;

    for (guint i = 0; i < family->members->len; i++) {
        const PfCheck *check = pf_benchmark_main(member_at(family, i)->benchmark)->watched->check;

        if (check != NULL && check->is_told)
            score = fmax(score, (double)PF_BENCHMARK_LIMIT *
                                    (PF_OUTCOME_WITHIN_LIMIT + 1 - (int)check->outcome));
    }
    return score;
}

void pf_benchmark_add_families(const PfBenchmarkView *view, PfBlock *parent)
{
    const GPtrArray *families = view->analysis->families;
    g_autofree double *scores = g_new(double, families->len);

    for (guint i = 0; i < families->len; i++)
        scores[i] = family_score(families->pdata[i]);

    g_autoptr(GArray) chosen = pf_highest(scores, families->len, 0, most_plots(view));
    if (chosen->len == 0)
        return;

    PfText *text = pf_text(view->arena, "Benchmarks whose names differ only in the number N.");
    pf_text_append_shown(text, chosen->len, families->len, "families");

    PfBlock *grid = add_grid(parent, chosen->len, "Families by size", text);
    for (guint i = 0; i < chosen->len; i++) {
        const PfBenchmarkFamily *family = families->pdata[pf_index_at(chosen, i)];
        PfBlock *figure = pf_add_chart(grid, &plot_family(view, family)->chart);

        for (guint j = 0; j < MIN(family->members->len, MOST_TICKS); j++)
            pf_facets_add(&figure->facets, "benchmark", member_at(family, j)->benchmark->name);
    }
}
