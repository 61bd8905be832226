#include "chart/axis.h"

#include "chart/layouts.h"
#include "chart/ticks.h"

#include <math.h>

#define HORIZONTAL_STEP 62.0
#define VERTICAL_STEP 42.0
#define FEWEST_STEPS 4
#define MOST_STEPS 8
#define FEWEST_TICKS 3
#define LONGEST_STRIDE 4
#define LABEL_GAP 10.0
#define VERTICAL_LABEL_PITCH 13.0
#define TICK_LENGTH 4.0
#define MARGIN_GAP 7.0
#define WIDEST_LABEL_SHARE 0.33
#define STRETCH_OPACITY 0.12
#define ZERO_LINE_OPACITY 0.75

static PfTextStyle tick_style(PfAnchor anchor)
{
    return (PfTextStyle){PF_FONT_SMALL, PF_COLOUR_MUTED, anchor};
}

static double label_width(const PfScene *scene, const PfTick *tick)
{
    return fmin(pf_scene_measure(scene, PF_FONT_SMALL, tick->label),
                WIDEST_LABEL_SHARE * scene->width);
}

/* Returns: where a label of @width is centred: on @x, unless the scene would cut it. */
static double centre_inside(const PfScene *scene, double x, double width)
{
    return CLAMP(x, width / 2, scene->width - width / 2);
}

/* Drops each tick whose label would touch the one kept before it. Returns: whether all fitted. */
static gboolean thin_out(const PfScene *scene, PfPlacedAxis *self)
{
    GArray *ticks = self->ticks;
    double free_from = -INFINITY;
    guint kept = 0;

    for (guint i = 0; i < ticks->len; i++) {
        PfTick tick = g_array_index(ticks, PfTick, i);
        double place = pf_ruler_place(&self->ruler, tick.value);

        if (!self->is_vertical && place < free_from)
            continue;

        double size = self->is_vertical ? VERTICAL_LABEL_PITCH : label_width(scene, &tick);
        double centre = self->is_vertical ? -place : centre_inside(scene, place, size);
        if (centre - size / 2 < free_from)
            continue;
        free_from = centre + size / 2 + (self->is_vertical ? 0 : LABEL_GAP);
        g_array_index(ticks, PfTick, kept++) = tick;
    }

    gboolean all_fit = kept == ticks->len;
    g_array_set_size(ticks, kept);
    return all_fit;
}

/* Given ticks that do not all fit look most orderly if every second, third or fourth is kept. */
static void thin_out_evenly(PfScene *scene, PfPlacedAxis *self)
{
    const GArray *all = self->ticks;

    self->ticks = pf_arena_array(scene->arena, sizeof(PfTick));
    for (guint stride = 1; stride <= LONGEST_STRIDE; stride++) {
        g_array_set_size(self->ticks, 0);
        for (guint i = 0; i < all->len; i += stride)
            g_array_append_val(self->ticks, g_array_index(all, PfTick, i));
        if (thin_out(scene, self))
            return;
    }
    g_array_set_size(self->ticks, 0);
    g_array_append_vals(self->ticks, all->data, all->len);
    thin_out(scene, self);
}

static PfPlacedAxis place_axis(PfScene *scene, const PfRuler *ruler, gboolean is_vertical,
                               int step_count)
{
    PfPlacedAxis self = {*ruler, is_vertical, pf_ticks(ruler, step_count, scene->arena)};

    if (ruler->axis->ticks->len > 0) {
        thin_out_evenly(scene, &self);
        return self;
    }
    if (self.ticks->len < FEWEST_TICKS) {
        step_count *= 2;
        self.ticks = pf_ticks(ruler, step_count, scene->arena);
    }
    while (!thin_out(scene, &self) && --step_count > 0) {
        GArray *fewer = pf_ticks(ruler, step_count, scene->arena);

        /* One tick gives no sense of scale. */
        if (fewer->len < 2)
            break;
        self.ticks = fewer;
    }
    return self;
}

int pf_vertical_step_count(double height)
{
    return (int)CLAMP(round(height / VERTICAL_STEP), FEWEST_STEPS, MOST_STEPS);
}

PfPlacedAxis pf_place_horizontal_axis(PfScene *scene, const PfRuler *ruler)
{
    double steps = round((ruler->end - ruler->start) / HORIZONTAL_STEP);

    return place_axis(scene, ruler, FALSE, (int)CLAMP(steps, FEWEST_STEPS, MOST_STEPS));
}

PfPlacedAxis pf_place_vertical_axis(PfScene *scene, const PfRuler *ruler)
{
    return place_axis(scene, ruler, TRUE, pf_vertical_step_count(ruler->start - ruler->end));
}

const char *pf_title_with_unit(PfScene *scene, const char *title, const char *unit)
{
    if (title == NULL || unit[0] == '\0')
        return title;
    return pf_arena_printf(scene->arena, "%s (%s)", title, unit);
}

static double place_of_tick(const PfPlacedAxis *axis, guint index)
{
    return pf_ruler_place(&axis->ruler, g_array_index(axis->ticks, PfTick, index).value);
}

double pf_axis_margin(const PfScene *scene, const PfPlacedAxis *axis)
{
    double widest = 0;

    for (guint i = 0; i < axis->ticks->len; i++)
        widest = fmax(widest, label_width(scene, &g_array_index(axis->ticks, PfTick, i)));
    return ceil(widest) + MARGIN_GAP;
}

void pf_draw_axis_beside(PfScene *scene, const PfPlacedAxis *axis, PfBox area)
{
    for (guint i = 0; i < axis->ticks->len; i++) {
        const PfTick *tick = &g_array_index(axis->ticks, PfTick, i);

        pf_scene_fitted_text(scene, tick_style(PF_ANCHOR_END), area.left - MARGIN_GAP,
                             pf_crisp(place_of_tick(axis, i)), tick->label,
                             label_width(scene, tick));
    }
}

double pf_draw_title_below(PfScene *scene, const char *title, PfBox area, double top)
{
    if (title == NULL)
        return top;

    PfTextStyle style = {PF_FONT_TITLE, PF_COLOUR_MUTED, PF_ANCHOR_MIDDLE};
    double width = fmin(pf_scene_measure(scene, style.font, title), scene->width);
    pf_scene_fitted_text(scene, style, centre_inside(scene, (area.left + area.right) / 2, width),
                         top + PF_LINE_HEIGHT / 2, title, width);
    return top + PF_LINE_HEIGHT;
}

double pf_draw_axis_below(PfScene *scene, const PfPlacedAxis *axis, PfBox area)
{
    double y = pf_crisp(area.bottom);
    double labels_top = area.bottom + TICK_LENGTH + 1;

    pf_scene_path(scene, pf_stroke(PF_COLOUR_FAINT, 1));
    pf_scene_segment(scene, area.left, y, area.right, y);
    for (guint i = 0; i < axis->ticks->len; i++) {
        double x = pf_crisp(place_of_tick(axis, i));

        pf_scene_segment(scene, x, y, x, y + TICK_LENGTH);
    }
    for (guint i = 0; i < axis->ticks->len; i++) {
        const PfTick *tick = &g_array_index(axis->ticks, PfTick, i);
        double width = label_width(scene, tick);

        pf_scene_fitted_text(scene, tick_style(PF_ANCHOR_MIDDLE),
                             centre_inside(scene, pf_crisp(place_of_tick(axis, i)), width),
                             labels_top + PF_LINE_HEIGHT / 2, tick->label, width);
    }

    const char *title = pf_title_with_unit(scene, axis->ruler.axis->title, axis->ruler.unit.unit);
    return pf_draw_title_below(scene, title, area, labels_top + PF_LINE_HEIGHT);
}

/* Extends the current path with a line at @value through each area. */
static void cross_areas(PfScene *scene, const PfPlacedAxis *axis, double value, const PfBox *areas,
                        size_t count)
{
    double place = pf_crisp(pf_ruler_place(&axis->ruler, value));

    for (size_t i = 0; i < count; i++) {
        if (axis->is_vertical)
            pf_scene_segment(scene, areas[i].left, place, areas[i].right, place);
        else
            pf_scene_segment(scene, place, areas[i].top, place, areas[i].bottom);
    }
}

void pf_draw_grid(PfScene *scene, const PfPlacedAxis *axis, const PfBox *areas, size_t count)
{
    pf_scene_path(scene, pf_stroke(PF_COLOUR_GRID, 1));
    for (guint i = 0; i < axis->ticks->len; i++)
        cross_areas(scene, axis, g_array_index(axis->ticks, PfTick, i).value, areas, count);
}

void pf_draw_zero_line(PfScene *scene, const PfPlacedAxis *axis, const PfBox *areas, size_t count)
{
    PfPaint paint = pf_stroke(PF_COLOUR_MUTED, 1);

    if (!axis->ruler.axis->includes_zero || pf_ruler_side(&axis->ruler, 0) != 0)
        return;
    paint.opacity = ZERO_LINE_OPACITY;
    pf_scene_path(scene, paint);
    cross_areas(scene, axis, 0, areas, count);
}

gboolean pf_guide_is_visible(const PfGuide *guide, const PfRuler *ruler)
{
    int side = pf_ruler_side(ruler, guide->from);

    if (isnan(guide->from))
        return FALSE;
    return side == 0 || (!isnan(guide->to) && pf_ruler_side(ruler, guide->to) != side);
}

static void shade_stretch(PfScene *scene, const PfPlacedAxis *axis, const PfGuide *guide, PfBox box)
{
    double from = pf_ruler_place_within(&axis->ruler, guide->from);
    double to = pf_ruler_place_within(&axis->ruler, guide->to);

    if (axis->is_vertical)
        box = (PfBox){box.left, to, box.right, from};
    else
        box = (PfBox){from, box.top, to, box.bottom};
    pf_scene_rectangle(
        scene, pf_tint(pf_colour_or(guide->colour, PF_COLOUR_MUTED), STRETCH_OPACITY), box, 0);
}

void pf_draw_guides(PfScene *scene, const PfPlacedAxis *axis, const PfBox *areas, size_t count)
{
    const GArray *guides = axis->ruler.axis->guides;

    for (guint i = 0; i < guides->len; i++) {
        const PfGuide *guide = &g_array_index(guides, PfGuide, i);
        PfPaint line = pf_stroke(pf_colour_or(guide->colour, PF_COLOUR_MUTED), 1);

        if (!pf_guide_is_visible(guide, &axis->ruler))
            continue;
        pf_scene_begin_group(scene, NULL, NULL);
        pf_scene_tooltip(scene, guide->label);
        if (isnan(guide->to)) {
            line.dash = PF_DASH_SHORT;
            pf_scene_path(scene, line);
            cross_areas(scene, axis, guide->from, areas, count);
        } else {
            for (size_t area = 0; area < count; area++)
                shade_stretch(scene, axis, guide, areas[area]);
        }
        pf_scene_end_group(scene);
    }
}

PfTextStyle pf_guide_text_style(const PfGuide *guide)
{
    gboolean is_legible = guide->colour > PF_COLOUR_GRID || guide->colour == PF_COLOUR_INK;

    return (PfTextStyle){PF_FONT_SMALL, is_legible ? guide->colour : PF_COLOUR_MUTED};
}
