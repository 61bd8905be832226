/* From the top: the title of the y axis, the data, the x axis. The legend shares the title's line
 * if it fits there and otherwise comes last, so that the data of plots side by side stays level. */
#include "chart/axis.h"
#include "chart/layouts.h"
#include "chart/legend.h"
#include "chart/series.h"

#include <math.h>

#define HEAD_GAP 9.0
#define FOOT_GAP 4.0
#define TITLE_TO_LEGEND 20.0
#define RIGHT_MARGIN 5.0
#define DATA_INSET 5.0 /* keeps markers off the ends of the x axis */
#define SCATTER_INSET 10.0
#define TALLEST_AREA 2000.0

static double area_height(const PfPlot *plot, double width)
{
    if (plot->height > 0)
        return round(fmin(plot->height, TALLEST_AREA));
    return round(CLAMP(70 + 0.23 * width, 110, 230));
}

/* Returns: for each point of @series, the top of @below at the same x. */
static const double *stack_on(PfScene *scene, const PfSeries *series, const PfLayer *below)
{
    double *bases = pf_arena_own(scene->arena, g_new0(double, series->points->len + 1), g_free);
    const GArray *under = below != NULL ? below->series->points : NULL;
    guint at = 0;

    for (guint i = 0; under != NULL && under->len > 0 && i < series->points->len; i++) {
        double x = g_array_index(series->points, PfPoint, i).x;

        while (at + 1 < under->len && g_array_index(under, PfPoint, at).x < x)
            at++;

        double top = pf_layer_value(below, at);
        bases[i] = isfinite(top) ? top : below->bases[at];
        if (i + 1 < series->points->len && at + 1 < under->len &&
            g_array_index(under, PfPoint, at + 1).x == x)
            at++;
    }
    return bases;
}

static const PfLayer *make_layers(PfScene *scene, const PfPlot *plot)
{
    PfLayer *layers = pf_arena_own(scene->arena, g_new0(PfLayer, plot->series->len + 1), g_free);
    const PfLayer *stack_top = NULL;

    for (guint i = 0; i < plot->series->len; i++) {
        layers[i].series = plot->series->pdata[i];
        if (layers[i].series->style & PF_SERIES_STACKED) {
            layers[i].bases = stack_on(scene, layers[i].series, stack_top);
            if (layers[i].series->points->len > 0)
                stack_top = &layers[i];
        }
    }
    return layers;
}

/* The faint outer whiskers do not widen the range: one wild spread would flatten the rest. */
static void include_layer(PfRuler *x, PfRuler *y, const PfLayer *layer)
{
    if (layer->bases != NULL)
        pf_ruler_include(y, 0);
    for (guint i = 0; i < layer->series->points->len; i++) {
        const PfPoint *point = &g_array_index(layer->series->points, PfPoint, i);

        if (isnan(point->x))
            continue;
        pf_ruler_include(x, point->x);
        pf_ruler_include(y, pf_layer_value(layer, i));
        pf_ruler_include(y, point->low);
        pf_ruler_include(y, point->high);
    }
}

/* Returns: (nullable): NULL if there is nothing to show. */
static const PfLegend *make_legend(PfScene *scene, const PfPlot *plot)
{
    if (plot->hides_legend)
        return NULL;

    PfLegend *legend = pf_legend_new(scene, &plot->chart);
    for (guint i = 0; i < plot->series->len; i++)
        pf_legend_add_series(legend, plot->series->pdata[i]);
    return pf_legend_width(legend) > 0 ? legend : NULL;
}

static gboolean fits_in_head(const PfScene *scene, const char *title, const PfLegend *legend)
{
    double taken =
        title != NULL ? pf_scene_measure(scene, PF_FONT_TITLE, title) + TITLE_TO_LEGEND : 0;

    return legend != NULL && taken + pf_legend_width(legend) <= scene->width;
}

/* Either @title or @legend may be NULL. Returns: the y where the data starts. */
static double draw_head(PfScene *scene, const char *title, const PfLegend *legend)
{
    if (title != NULL)
        pf_scene_fitted_text(scene, (PfTextStyle){PF_FONT_TITLE, PF_COLOUR_MUTED}, 0,
                             PF_LINE_HEIGHT / 2, title, scene->width);
    if (legend != NULL)
        pf_legend_draw(legend, floor(scene->width - pf_legend_width(legend)), 0);
    return (title != NULL || legend != NULL ? PF_LINE_HEIGHT : 0) + HEAD_GAP;
}

static double data_inset(const PfPlot *plot)
{
    double inset = 0;

    for (guint i = 0; i < plot->series->len; i++) {
        const PfSeries *series = plot->series->pdata[i];

        if (series->style & PF_SERIES_MARKERS)
            inset = fmax(inset, series->style & PF_SERIES_LINE ? DATA_INSET : SCATTER_INSET);
    }
    return inset;
}

static void label_guides(const PfCanvas *canvas, const PfPlacedAxis *axis)
{
    const GArray *guides = axis->ruler.axis->guides;

    for (guint i = 0; i < guides->len; i++) {
        const PfGuide *guide = &g_array_index(guides, PfGuide, i);

        if (guide->label == NULL || !pf_guide_is_visible(guide, &axis->ruler))
            continue;

        /* fmin passes over the NaN of a guide that is only a line. */
        double edge = fmin(pf_ruler_place_within(&axis->ruler, guide->from),
                           pf_ruler_place_within(&axis->ruler, guide->to));
        PfBox box = canvas->area;
        if (axis->is_vertical)
            box.top = box.bottom = edge;
        else
            box.left = box.right = edge;
        pf_placer_label_guide(canvas->placer, pf_guide_text_style(guide), box, !axis->is_vertical,
                              guide->label);
    }
}

static void draw_data(PfScene *scene, const PfPlot *plot, const PfLayer *layers,
                      const PfPlacedAxis *x, const PfPlacedAxis *y, PfBox area)
{
    PfBox label_bounds = {area.left, area.top - HEAD_GAP, scene->width, area.bottom};
    PfCanvas canvas = {scene, &x->ruler, &y->ruler, area, pf_placer_new(scene, label_bounds)};

    for (guint i = 0; i < plot->series->len; i++)
        pf_draw_series_areas(&canvas, &layers[i]);
    pf_draw_guides(scene, x, &area, 1);
    pf_draw_guides(scene, y, &area, 1);
    pf_draw_zero_line(scene, y, &area, 1);
    /* At the left end it would only be a frame. */
    if (pf_ruler_min(&x->ruler) < 0)
        pf_draw_zero_line(scene, x, &area, 1);
    for (guint i = 0; i < plot->series->len; i++)
        pf_draw_series_marks(&canvas, &layers[i]);
    label_guides(&canvas, y);
    label_guides(&canvas, x);
    if (plot->y.includes_zero) {
        double zero = pf_ruler_place_within(&y->ruler, 0);

        pf_placer_avoid_box(canvas.placer, (PfBox){area.left, zero, area.right, zero});
    }
    for (guint i = 0; i < plot->series->len; i++)
        pf_draw_series_labels(&canvas, &layers[i]);
}

void pf_lay_out_plot(PfScene *scene, const PfChart *chart)
{
    const PfPlot *plot = (const PfPlot *)chart;
    const PfLayer *layers = make_layers(scene, plot);
    double height = area_height(plot, scene->width);
    PfRuler x_ruler = pf_ruler_begin(&plot->x);
    PfRuler y_ruler = pf_ruler_begin(&plot->y);

    for (guint i = 0; i < plot->series->len; i++)
        include_layer(&x_ruler, &y_ruler, &layers[i]);
    pf_ruler_settle(&x_ruler, 0);
    pf_ruler_settle(&y_ruler, pf_vertical_step_count(height));

    const char *title = pf_title_with_unit(scene, plot->y.title, y_ruler.unit.unit);
    const PfLegend *legend = make_legend(scene, plot);
    gboolean is_legend_in_head = fits_in_head(scene, title, legend);

    /* Half a pixel down, lines at round values are sharp and meet the marks on them. */
    y_ruler.end = pf_crisp(draw_head(scene, title, is_legend_in_head ? legend : NULL));
    y_ruler.start = y_ruler.end + height;
    PfPlacedAxis y = pf_place_vertical_axis(scene, &y_ruler);

    PfBox area = {pf_axis_margin(scene, &y), y_ruler.end, scene->width - RIGHT_MARGIN,
                  y_ruler.start};
    x_ruler.start = area.left + data_inset(plot) + 0.5;
    x_ruler.end = area.right - data_inset(plot) - 0.5;
    PfPlacedAxis x = pf_place_horizontal_axis(scene, &x_ruler);

    pf_draw_grid(scene, &y, &area, 1);
    pf_draw_axis_beside(scene, &y, area);
    scene->height = ceil(pf_draw_axis_below(scene, &x, area));
    pf_scene_begin_group(scene, "plot",
                         pf_arena_printf(scene->arena, "%g %g %g %g %g", x_ruler.start, x_ruler.end,
                                         area.top, area.bottom,
                                         pf_ruler_place_within(&y_ruler, 0)));
    draw_data(scene, plot, layers, &x, &y, area);
    pf_scene_end_group(scene);
    if (legend != NULL && !is_legend_in_head)
        scene->height = pf_legend_draw(legend, 0, scene->height + FOOT_GAP);
}
