#include "chart/series.h"

#include "chart/layouts.h"
#include "chart/marks.h"
#include "chart/polyline.h"

#include <math.h>

#define LEAST_MARKER_PITCH 6.0
#define SCATTER_RADIUS 3.2
#define SCATTER_OPACITY 0.85
#define THIN_RADIUS 1.8
#define HOVER_RADIUS 5.0
/* Of several markers in one square of this size, only the first is drawn. */
#define MARKER_CELL 1.5
#define CROWDED_MARKER_CELL 4.0
#define CROWD 1500
#define EDGE_MARK_CELL 8.0
#define MOST_LABELS 200
#define MOST_RESTACKED_POINTS 400

typedef enum {
    EDGE_VALUE,
    EDGE_BASE,
    EDGE_LOW,
    EDGE_HIGH,
} Edge;

static const PfPoint *point_at(const PfLayer *self, guint index)
{
    return &g_array_index(self->series->points, PfPoint, index);
}

double pf_layer_value(const PfLayer *self, guint index)
{
    return point_at(self, index)->y + (self->bases != NULL ? self->bases[index] : 0);
}

static gboolean is_dense(const PfCanvas *canvas, const PfSeries *series)
{
    return pf_series_has_line(series) &&
           series->points->len * LEAST_MARKER_PITCH > canvas->area.right - canvas->area.left;
}

/* Error bars too close to tell apart become a band. */
static gboolean has_band(const PfCanvas *canvas, const PfSeries *series)
{
    return series->style & PF_SERIES_BAND || is_dense(canvas, series);
}

static PfLook look_of(const PfCanvas *canvas, const PfSeries *series)
{
    return pf_look(canvas->scene->theme, series->colour, series->style);
}

static double edge_value(const PfLayer *layer, guint index, Edge edge)
{
    const PfPoint *point = point_at(layer, index);

    if (edge == EDGE_VALUE)
        return pf_layer_value(layer, index);
    if (edge == EDGE_BASE)
        return isnan(point->y) ? NAN : layer->bases[index];
    if (isnan(point->low) || isnan(point->high))
        return NAN;
    return edge == EDGE_LOW ? point->low : point->high;
}

/* Returns: (transfer full): one edge of the layer as a thinned polyline. */
static GArray *trace(const PfCanvas *canvas, const PfLayer *layer, Edge edge)
{
    guint count = layer->series->points->len;
    g_autoptr(GArray) line = g_array_sized_new(FALSE, FALSE, sizeof(PfPosition), count);

    for (guint i = 0; i < count; i++) {
        PfPosition position = {pf_ruler_place(canvas->x, point_at(layer, i)->x),
                               pf_ruler_place(canvas->y, edge_value(layer, i, edge))};

        if (!isnan(position.x))
            g_array_append_val(line, position);
    }

    g_autoptr(GArray) stepped =
        layer->series->style & PF_SERIES_STEPS ? pf_polyline_steps(line) : NULL;
    g_autoptr(GArray) thinned = pf_polyline_thin(stepped != NULL ? stepped : line);
    return pf_polyline_simplify(thinned);
}

/* Returns: the index of the first gap at or after @start, or the length. */
static guint find_gap(const GArray *line, guint start)
{
    while (start < line->len && !isnan(g_array_index(line, PfPosition, start).y))
        start++;
    return start;
}

static void outline_to(const PfCanvas *canvas, const GArray *line, guint index, gboolean begins)
{
    PfPosition position = g_array_index(line, PfPosition, index);
    double x = CLAMP(position.x, canvas->area.left, canvas->area.right);
    double y = CLAMP(position.y, canvas->area.top, canvas->area.bottom);

    if (begins)
        pf_scene_move_to(canvas->scene, x, y);
    else
        pf_scene_line_to(canvas->scene, x, y);
}

/* Both edges have their gaps in the same places, so their stretches pair up. */
static void fill_between(const PfCanvas *canvas, const PfLayer *layer, Edge lower_edge,
                         Edge upper_edge, PfPaint paint)
{
    g_autoptr(GArray) lower = trace(canvas, layer, lower_edge);
    g_autoptr(GArray) upper = trace(canvas, layer, upper_edge);
    guint lower_start = 0;
    guint upper_start = 0;

    pf_scene_path(canvas->scene, paint);
    while (lower_start < lower->len && upper_start < upper->len) {
        guint lower_end = find_gap(lower, lower_start);
        guint upper_end = find_gap(upper, upper_start);

        for (guint i = upper_start; i < upper_end; i++)
            outline_to(canvas, upper, i, i == upper_start);
        for (guint i = lower_end; i > lower_start; i--)
            outline_to(canvas, lower, i - 1, FALSE);
        pf_scene_close_path(canvas->scene);
        lower_start = lower_end + 1;
        upper_start = upper_end + 1;
    }
}

/* Returns: "X THICKNESS" for each point in pixels, from which the page restacks the layer. */
static const char *describe_thickness(const PfCanvas *canvas, const PfLayer *layer)
{
    guint count = layer->series->points->len;
    guint stride = count / MOST_RESTACKED_POINTS + 1;
    GString *text = g_string_new(NULL);
    double zero = pf_ruler_place(canvas->y, 0);

    for (guint i = 0; i < count; i += stride) {
        double x = pf_ruler_place_within(canvas->x, point_at(layer, i)->x);
        double thickness = zero - pf_ruler_place(canvas->y, point_at(layer, i)->y);

        if (!isnan(x))
            g_string_append_printf(text, "%s%.1f %.1f", text->len > 0 ? "," : "", x,
                                   isnan(thickness) ? 0 : thickness);
    }
    return pf_arena_own(canvas->scene->arena, g_string_free(text, FALSE), g_free);
}

static void begin_series(const PfCanvas *canvas, const PfSeries *series)
{
    pf_scene_begin_group(canvas->scene, "series", series->name);
    pf_scene_tooltip(canvas->scene, series->name);
}

static gboolean has_intervals(const PfLayer *layer)
{
    for (guint i = 0; i < layer->series->points->len; i++) {
        if (!isnan(edge_value(layer, i, EDGE_LOW)))
            return TRUE;
    }
    return FALSE;
}

void pf_draw_series_areas(const PfCanvas *canvas, const PfLayer *layer)
{
    PfLook look = look_of(canvas, layer->series);

    if (layer->bases == NULL && !(has_band(canvas, layer->series) && has_intervals(layer)))
        return;
    begin_series(canvas, layer->series);
    if (layer->bases != NULL) {
        pf_scene_annotate(canvas->scene, "layer", describe_thickness(canvas, layer));
        fill_between(canvas, layer, EDGE_BASE, EDGE_VALUE, look.area);
    } else {
        fill_between(canvas, layer, EDGE_LOW, EDGE_HIGH, pf_tint(look.colour, PF_BAND_OPACITY));
    }
    pf_scene_end_group(canvas->scene);
}

/* A point with a gap on each side has no line to show it. */
static void draw_lone_points(const PfCanvas *canvas, const GArray *line, PfLook look, PfBox window)
{
    for (guint start = 0; start < line->len; start = find_gap(line, start) + 1) {
        PfPosition at = g_array_index(line, PfPosition, start);

        if (find_gap(line, start) == start + 1 &&
            pf_boxes_overlap((PfBox){at.x, at.y, at.x, at.y}, window))
            pf_scene_circle(canvas->scene, pf_fill(look.colour), at, THIN_RADIUS);
    }
}

static void draw_line(const PfCanvas *canvas, const PfLayer *layer, PfLook look)
{
    g_autoptr(GArray) line = trace(canvas, layer, EDGE_VALUE);
    const PfBox *area = &canvas->area;
    PfBox window = {area->left - 0.5, area->top - 0.5, area->right + 0.5, area->bottom + 0.5};
    PfPosition pen = {NAN, NAN};

    pf_scene_path(canvas->scene, look.line);
    for (guint i = 1; i < line->len; i++) {
        PfPosition from = g_array_index(line, PfPosition, i - 1);
        PfPosition to = g_array_index(line, PfPosition, i);

        if (isnan(from.y) || isnan(to.y) || !pf_clip_segment(&from, &to, window))
            continue;
        if (from.x != pen.x || from.y != pen.y)
            pf_scene_move_to(canvas->scene, from.x, from.y);
        pf_scene_line_to(canvas->scene, to.x, to.y);
        if (!(layer->series->style & PF_SERIES_THIN))
            pf_placer_avoid_line(canvas->placer, from, to);
        pen = to;
    }
    draw_lone_points(canvas, line, look, window);
}

static PfPosition place_within(const PfCanvas *canvas, const PfLayer *layer, guint index)
{
    return (PfPosition){pf_ruler_place_within(canvas->x, point_at(layer, index)->x),
                        pf_ruler_place_within(canvas->y, pf_layer_value(layer, index))};
}

/* Returns: the way out of the range to the point; (0, 0) if it lies inside. */
static PfPosition way_out(const PfCanvas *canvas, const PfLayer *layer, guint index)
{
    return (PfPosition){pf_ruler_side(canvas->x, point_at(layer, index)->x),
                        -pf_ruler_side(canvas->y, pf_layer_value(layer, index))};
}

/* Returns: (transfer full): the indices of the points inside the range, or else of those outside,
 * without any that an earlier one would hide. */
static GArray *distinct_points(const PfCanvas *canvas, const PfLayer *layer, gboolean outside,
                               double cell)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    GArray *indices = g_array_new(FALSE, FALSE, sizeof(guint));
    guint columns = (guint)(canvas->scene->width / cell) + 1;

    for (guint i = 0; i < layer->series->points->len; i++) {
        PfPosition way = way_out(canvas, layer, i);

        if ((way.x != 0 || way.y != 0) != outside)
            continue;

        PfPosition at = place_within(canvas, layer, i);
        if (isnan(at.x) || isnan(at.y))
            continue;
        if (g_hash_table_add(
                taken, GUINT_TO_POINTER((guint)(at.y / cell) * columns + (guint)(at.x / cell))))
            g_array_append_val(indices, i);
    }
    return indices;
}

static void draw_error_bars(const PfCanvas *canvas, const PfLayer *layer, const GArray *indices,
                            gboolean outer)
{
    PfPaint paint = pf_stroke(look_of(canvas, layer->series).colour, outer ? 1 : 1.4);

    paint.opacity = outer ? 0.25 : 0.7;
    pf_scene_path(canvas->scene, paint);
    for (guint i = 0; i < indices->len; i++) {
        const PfPoint *point = point_at(layer, g_array_index(indices, guint, i));
        double x = pf_ruler_place_within(canvas->x, point->x);
        double low = pf_ruler_place_within(canvas->y, outer ? point->outer_low : point->low);
        double high = pf_ruler_place_within(canvas->y, outer ? point->outer_high : point->high);

        if (isnan(low) || isnan(high) || low == high || pf_ruler_side(canvas->x, point->x) != 0)
            continue;
        pf_scene_segment(canvas->scene, x, low, x, high);
        if (!outer && pf_series_has_line(layer->series))
            pf_placer_avoid_line(canvas->placer, (PfPosition){x, low}, (PfPosition){x, high});
    }
}

/* Without markers, points that have a tooltip get an unseen disc to carry it. */
static void draw_markers(const PfCanvas *canvas, const PfLayer *layer, const GArray *indices)
{
    const PfSeries *series = layer->series;
    PfLook look = look_of(canvas, series);
    PfPaint paint = pf_tint(look.colour, pf_series_has_line(series) ? 1 : SCATTER_OPACITY);
    double radius = pf_series_has_line(series) ? PF_MARKER_RADIUS : SCATTER_RADIUS;

    if (series->style & PF_SERIES_THIN || indices->len > CROWD / 4)
        radius = THIN_RADIUS;
    for (guint i = 0; i < indices->len; i++) {
        guint index = g_array_index(indices, guint, i);
        const char *tooltip = point_at(layer, index)->tooltip;
        PfPosition at = place_within(canvas, layer, index);

        if (series->style & PF_SERIES_MARKERS) {
            pf_draw_marker(canvas->scene, look.marker, paint, at, radius);
            pf_placer_avoid_box(canvas->placer, (PfBox){at.x - radius, at.y - radius, at.x + radius,
                                                        at.y + radius});
        } else if (tooltip != NULL) {
            pf_scene_circle(canvas->scene, pf_tint(look.colour, 0), at, HOVER_RADIUS);
        }
        pf_scene_tooltip(canvas->scene, tooltip);
    }
}

static void draw_edge_marks(const PfCanvas *canvas, const PfLayer *layer, const GArray *indices)
{
    for (guint i = 0; i < indices->len; i++) {
        guint index = g_array_index(indices, guint, i);
        PfPosition at = place_within(canvas, layer, index);
        double radius = SCATTER_RADIUS;

        pf_draw_edge_mark(canvas->scene, look_of(canvas, layer->series).colour, at,
                          way_out(canvas, layer, index));
        pf_scene_tooltip(canvas->scene, point_at(layer, index)->tooltip);
        pf_placer_avoid_box(canvas->placer,
                            (PfBox){at.x - radius, at.y - radius, at.x + radius, at.y + radius});
    }
}

void pf_draw_series_marks(const PfCanvas *canvas, const PfLayer *layer)
{
    const PfSeries *series = layer->series;
    double cell = series->points->len > CROWD ? CROWDED_MARKER_CELL : MARKER_CELL;
    g_autoptr(GArray) outside = distinct_points(canvas, layer, TRUE, EDGE_MARK_CELL);
    g_autoptr(GArray) inside =
        is_dense(canvas, series) ? NULL : distinct_points(canvas, layer, FALSE, cell);
    /* A bare thin or dashed line is there for comparison; that it leaves the range is no news. */
    gboolean is_reference =
        series->style & (PF_SERIES_THIN | PF_SERIES_DASHED) && !(series->style & PF_SERIES_MARKERS);

    begin_series(canvas, series);
    if (inside != NULL) {
        g_autoptr(GArray) all = g_array_copy(inside);

        g_array_append_vals(all, outside->data, outside->len);
        draw_error_bars(canvas, layer, all, TRUE);
        if (!has_band(canvas, series))
            draw_error_bars(canvas, layer, all, FALSE);
    }
    if (pf_series_has_line(series) && (layer->bases == NULL || series->style & PF_SERIES_LINE))
        draw_line(canvas, layer, look_of(canvas, series));
    if (inside != NULL)
        draw_markers(canvas, layer, inside);
    if (!is_reference)
        draw_edge_marks(canvas, layer, outside);
    pf_scene_end_group(canvas->scene);
}

void pf_draw_series_labels(const PfCanvas *canvas, const PfLayer *layer)
{
    PfTextStyle style = {PF_FONT_SMALL, PF_COLOUR_INK};
    guint tried = 0;

    for (guint i = 0; i < layer->series->points->len && tried < MOST_LABELS; i++) {
        const char *label = point_at(layer, i)->label;

        if (label == NULL)
            continue;

        PfPosition at = place_within(canvas, layer, i);
        if (isnan(at.x) || isnan(at.y))
            continue;
        if (tried++ == 0)
            pf_scene_begin_group(canvas->scene, "series", layer->series->name);
        pf_scene_begin_group(canvas->scene, NULL, NULL);
        pf_scene_tooltip(canvas->scene, point_at(layer, i)->tooltip);
        pf_placer_label_point(canvas->placer, style, at, label);
        pf_scene_end_group(canvas->scene);
    }
    if (tried > 0)
        pf_scene_end_group(canvas->scene);
}
