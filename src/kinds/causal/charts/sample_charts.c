#include "kinds/causal/charts/sample_charts.h"

#include "report/bars.h"
#include "report/plot.h"

#include <math.h>
#include <string.h>

#define FEWEST_FOR_SCATTER 3
#define MOST_IN_SCATTER 200
#define MOST_LABELS 5

/* The scatter plot stands beside the histogram, and is about as tall. */
#define HEIGHT_OF_A_BAR 18
#define LOWEST_SCATTER 100

/* Slopes beyond this are wild fits to noise; they are marked at the edge. */
#define STEEPEST_SLOPE 1.5

static PfChart *histogram(const PfCausalView *view)
{
    const PfCausalAnalysis *analysis = view->analysis;
    size_t shown = MIN(analysis->histogram_bars, view->top);
    PfBars *bars = pf_bars_new(view->arena, "Where the samples fell");

    bars->axis.title = "Share of samples";
    bars->axis.unit = "%";
    bars->axis.includes_zero = TRUE;
    for (size_t i = 0; i < shown; i++) {
        const PfSubject *location = analysis->hottest->pdata[i];
        double share = location->sample_share;
        PfBar *row = pf_bars_add(bars, pf_causal_short_name(view, location->name));

        row->tooltip = pf_arena_printf(view->arena, "%s: %s samples", location->name,
                                       pf_count(location->counts->samples).text);
        row->figure = pf_arena_copy(view->arena, pf_quantity(share, "%").text);
        pf_bar_add_segment(row, share, PF_COLOUR_FAINT);
    }
    bars->chart.caption =
        pf_text(view->arena, "%s samples in all.", pf_count(analysis->samples).text);
    pf_text_append_shown(bars->chart.caption, shown, analysis->hottest->len, "lines");
    return &bars->chart;
}

/* A label among dots has room for a file's name, or a function's without its parameters. */
static const char *point_label(const PfCausalView *view, const char *name)
{
    g_autofree char *label = pf_causal_is_line(name) ? g_strdup(pf_base_name(name))
                                                     : g_strndup(name, strcspn(name, "("));

    return pf_causal_brief_name(view, label);
}

static size_t add_effect_series(PfPlot *plot, const PfCausalView *view, PfEffect effect,
                                GHashTable *labelled)
{
    PfSeries *series = NULL;

    for (guint i = 0; i < view->by_promise->len; i++) {
        const PfCurve *curve = view->by_promise->pdata[i];
        double share = curve->subject->sample_share;
        if (curve->effect != effect || isnan(share) || isnan(curve->slope.estimate.value))
            continue;
        if (series == NULL)
            series = pf_plot_add_series(plot, pf_effect_word(effect),
                                        effect == PF_EFFECT_UNCLEAR ? PF_COLOUR_FAINT
                                                                    : pf_effect_colour(effect),
                                        PF_SERIES_MARKERS);

        gboolean is_hottest = view->analysis->hottest->pdata[0] == curve->subject;
        PfPoint *point = pf_series_add(series, share, curve->slope.estimate.value);
        if (point->y > STEEPEST_SLOPE)
            plot->y.max = STEEPEST_SLOPE;
        if (point->y < -STEEPEST_SLOPE)
            plot->y.min = -STEEPEST_SLOPE;
        gboolean is_telling =
            is_hottest || (effect != PF_EFFECT_UNCLEAR && series->points->len <= MOST_LABELS);
        if (is_telling && g_hash_table_add(labelled, (gpointer)curve->subject))
            point->label = point_label(view, curve->subject->name);
        point->tooltip = pf_arena_printf(view->arena, "%s: %s of samples, slope %s",
                                         pf_causal_brief_name(view, curve->subject->name),
                                         pf_quantity(share, "%").text,
                                         pf_number(curve->slope.estimate.value).text);
        if (series->points->len == MOST_IN_SCATTER)
            break;
    }
    return series == NULL ? 0 : series->points->len;
}

/* Returns: (nullable): NULL if too few subjects have both samples and a curve. */
static PfChart *hot_against_causal(const PfCausalView *view)
{
    PfPlot *plot = pf_plot_new(view->arena, "Hot against causal");
    g_autoptr(GHashTable) labelled = g_hash_table_new(NULL, NULL);
    size_t count = add_effect_series(plot, view, PF_EFFECT_HELPS, labelled);

    count += add_effect_series(plot, view, PF_EFFECT_CONTENTION, labelled);
    count += add_effect_series(plot, view, PF_EFFECT_UNCLEAR, labelled);
    plot->x.title = "Share of samples";
    plot->x.unit = "%";
    plot->x.scale = PF_SCALE_LOG;
    plot->y.title = "Slope";
    plot->y.includes_zero = TRUE;
    plot->height =
        MAX(LOWEST_SCATTER, HEIGHT_OF_A_BAR * MIN(view->analysis->histogram_bars, view->top));
    plot->chart.caption = pf_text(view->arena, "Far right on the zero line is hot but does not "
                                               "matter; high on the left is cold but does.");
    pf_text_append_shown(plot->chart.caption, count, view->by_promise->len, "curves");
    return count >= FEWEST_FOR_SCATTER ? &plot->chart : NULL;
}

void pf_causal_add_samples_charts(const PfCausalView *view, PfBlock *parent)
{
    if (view->analysis->hottest->len == 0)
        return;

    PfChart *scatter = hot_against_causal(view);
    PfBlock *place = scatter != NULL ? pf_add_grid(parent, 2) : parent;
    pf_add_chart(place, histogram(view));
    if (scatter != NULL)
        pf_add_chart(place, scatter);
}
