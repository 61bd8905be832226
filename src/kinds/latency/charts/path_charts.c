#include "kinds/latency/charts/path_charts.h"

#include "kinds/latency/analysis/naming.h"
#include "kinds/latency/charts/curves.h"
#include "stats/moments.h"

#include <math.h>

#define TIMELINE_HEIGHT 100
#define TIMELINE_HEADROOM 1.1

typedef struct {
    const PfSourcePath *side;
    const PfWorstSample *sample;
} Worst;

static const char *legend_name(const PfLatencyView *view, const PfSourcePath *side)
{
    return view->sources->len > 1 ? side->source->name : NULL;
}

PfPlot *pf_tail_plot(const PfLatencyView *view, const GPtrArray *sides)
{
    PfPlot *plot = pf_nines_plot_new(view->arena, "The tail, percentile by percentile");

    for (guint i = 0; i < sides->len; i++) {
        const PfSourcePath *side = sides->pdata[i];

        pf_nines_plot_add(plot, &side->path->latency, legend_name(view, side), side->colour);
    }
    pf_mark_budgets(&plot->y, ((const PfSourcePath *)sides->pdata[0])->profile, TRUE);
    plot->chart.caption = pf_text(view->arena, "Dashed where fewer than %d %ss lie above.",
                                  PF_SAMPLES_FOR_TRUST, view->traffic->sample);
    return plot;
}

void pf_name_cdf_axes(const PfLatencyView *view, PfPlot *cdf)
{
    if (view->traffic->is_pipeline)
        return;
    cdf->x.title = "Latency";
    cdf->y.title = "Requests at or below";
}

void pf_add_distributions(const PfLatencyView *view, PfBlock *parent, const GPtrArray *sides)
{
    PfBlock *grid = pf_add_grid(parent, 2);
    PfPlot *cdf = pf_cdf_plot_new(view->arena, "Distribution of latency (CDF)");

    pf_name_cdf_axes(view, cdf);
    for (guint i = 0; i < sides->len; i++) {
        const PfSourcePath *side = sides->pdata[i];

        pf_cdf_plot_add(cdf, &side->path->latency, legend_name(view, side), side->colour);
    }
    pf_mark_budgets(&cdf->x, ((const PfSourcePath *)sides->pdata[0])->profile, TRUE);
    cdf->chart.caption = pf_text(view->arena, "Further left is faster; steeper is steadier.");
    pf_add_chart(grid, &cdf->chart);
    pf_add_chart(grid, &pf_tail_plot(view, sides)->chart);
}

static void add_timeline(const PfLatencyView *view, PfBlock *grid, const PfSourcePath *side,
                         const PfLatencyTimeline *timeline, double highest_ms)
{
    const char *file = pf_shown_file(side->source, timeline->file);
    const PfMoment *moments = (const PfMoment *)timeline->moments->data;
    guint count = timeline->moments->len;
    PfPlot *plot =
        pf_plot_new(view->arena, view->sources->len > 1 ? pf_arena_printf(view->arena, "%s: %s",
                                                                          side->source->name, file)
                                                        : file);
    PfSeries *series = pf_plot_add_series(
        plot, NULL, side->colour, count > 1 ? PF_SERIES_LINE | PF_SERIES_THIN : PF_SERIES_MARKERS);

    plot->height = TIMELINE_HEIGHT;
    plot->x.title = timeline->has_times ? "Time into the run" : "Number in the run";
    plot->x.unit = timeline->has_times ? "s" : NULL;
    plot->x.whole_numbers = !timeline->has_times;
    plot->y.title = "Latency";
    plot->y.unit = "ms";
    plot->y.includes_zero = TRUE;
    plot->y.max = highest_ms > 0 ? TIMELINE_HEADROOM * highest_ms : NAN;
    for (guint i = 0; i < count; i++)
        pf_series_add(series, moments[i].time, moments[i].latency_ms);
    if (side->profile->skip_first > 0 && count > 0)
        pf_axis_add_guide(&plot->x, moments[0].time, timeline->kept_from, NULL, PF_COLOUR_MUTED);
    if (side->profile->discard_last > 0 && count > 0)
        pf_axis_add_guide(&plot->x, timeline->kept_to, moments[count - 1].time, NULL,
                          PF_COLOUR_MUTED);
    pf_mark_budgets(&plot->y, side->profile, FALSE);
    pf_facets_add(&pf_add_chart(grid, &plot->chart)->facets, "source", side->source->name);
}

void pf_add_timelines(const PfLatencyView *view, PfBlock *parent, const GPtrArray *sides)
{
    g_autoptr(GPtrArray) chosen = pf_choose_sides(sides, PF_MOST_TIMELINES);
    guint files_each = chosen->len > 1 ? 1 : PF_MOST_TIMELINES;
    PfBlock *grid = pf_add_grid(parent, 2);
    double highest_ms = 0;
    gboolean is_trimmed = FALSE;

    for (guint i = 0; i < chosen->len; i++) {
        const PfSourcePath *side = chosen->pdata[i];

        highest_ms = fmax(highest_ms, pf_figure_ms(side->profile, side->path,
                                                   (PfStatistic){.type = PF_STATISTIC_MAX}));
        is_trimmed |= side->profile->skip_first + side->profile->discard_last > 0;
    }
    for (guint i = 0; i < chosen->len; i++) {
        const PfSourcePath *side = chosen->pdata[i];

        for (guint j = 0; j < MIN(side->path->timelines->len, files_each); j++)
            add_timeline(view, grid, side,
                         &g_array_index(side->path->timelines, PfLatencyTimeline, j), highest_ms);
    }
    grid->columns = grid->children->len == 3 ? 3 : MIN(grid->children->len, 2);
    grid->title = "Latency over time";
    grid->text = pf_text(view->arena, "The files with the slowest %ss.%s%s", view->traffic->sample,
                         is_trimmed ? " The shaded ends are trimmed off." : "",
                         view->traffic->is_pipeline ? " A dashed line is a frame budget." : "");
}

static int compare_worst(gconstpointer a, gconstpointer b)
{
    return pf_order(((const Worst *)b)->sample->latency_ms, ((const Worst *)a)->sample->latency_ms);
}

static const char *locate(PfArena *arena, const char *file, size_t line)
{
    return line > 0 ? pf_arena_printf(arena, "%s:%zu", file, line) : file;
}

static void add_worst_row(const PfLatencyView *view, PfTable *table, Worst worst)
{
    const PfWorstSample *sample = worst.sample;
    const PfSource *source = worst.side->source;
    const PfFile *file = source->files->pdata[sample->file];
    const PfStage *stage = worst.side->path->stages->len > 1 ? sample->stage : NULL;
    PfTableRow *row = pf_table_add_row(table);

    pf_facets_add(&row->facets, "source", source->name);
    if (view->sources->len > 1)
        pf_cell_name(row, source->name, NULL)->swatch = worst.side->colour;
    if (sample->id != NULL)
        pf_cell_text(row, sample->id)->tooltip = locate(view->arena, file->path, sample->line);
    else
        pf_cell_name(row, locate(view->arena, pf_shown_file(source, sample->file), sample->line),
                     locate(view->arena, file->path, sample->line));
    pf_cell_quantity(row, sample->latency_ms, "ms");
    pf_cell_name(row, stage != NULL ? pf_stage_name(view->arena, stage) : "", NULL);
    pf_cell_quantity(row, stage != NULL ? sample->stage_ms : NAN, "ms");
    pf_cell_quantity(row, stage != NULL ? stage->body_ms : NAN, "ms");
}

/* A baseline's samples are listed only if no drawn source has the path. */
void pf_add_worst_samples(const PfLatencyView *view, PfBlock *parent, const GPtrArray *sides)
{
    const PfSourcePath *first = sides->pdata[0];
    PfTable *table = pf_table_new(
        view->arena, pf_arena_printf(view->arena, "The slowest %ss", view->traffic->sample));
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(Worst));

    for (guint i = 0; i < sides->len; i++) {
        const PfSourcePath *side = sides->pdata[i];

        for (guint j = 0; j < side->path->worst->len && side->is_overlay == first->is_overlay;
             j++) {
            Worst worst = {side, &g_array_index(side->path->worst, PfWorstSample, j)};

            g_array_append_val(all, worst);
        }
    }
    g_array_sort(all, compare_worst);

    if (view->sources->len > 1)
        pf_table_add_column(table, PF_COLUMN_NAME, "Source");
    if (g_array_index(all, Worst, 0).sample->id != NULL)
        pf_table_add_column(table, PF_COLUMN_TEXT, "Id");
    else
        pf_table_add_column(table, PF_COLUMN_NAME, "File and line");
    pf_table_add_column(table, PF_COLUMN_NUMBER, "Latency");
    pf_table_add_column(table, PF_COLUMN_NAME, "Held up most in");
    pf_table_add_column(table, PF_COLUMN_NUMBER, "Which took");
    pf_table_add_column(table, PF_COLUMN_NUMBER, "Usually");
    for (guint i = 0; i < MIN(all->len, MIN(view->top, PF_WORST_SAMPLES)); i++)
        add_worst_row(view, table, g_array_index(all, Worst, i));
    pf_table_drop_empty_columns(table);
    pf_add_table(parent, table);
}
