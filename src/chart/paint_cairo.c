/* Paints a scene for PDF and PNG. */
#include "chart/paint.h"

#include <math.h>

static void set_colour(cairo_t *cr, const PfTheme *theme, PfColour colour, double opacity)
{
    PfRgb rgb = pf_theme_colour(theme, PF_MODE_LIGHT, colour);

    cairo_set_source_rgba(cr, rgb.red / 255.0, rgb.green / 255.0, rgb.blue / 255.0, opacity);
}

static void trace_path(cairo_t *cr, const PfScene *scene, const PfSceneItem *item)
{
    for (guint i = 0; i < item->path.step_count; i++) {
        const PfStep *step = &g_array_index(scene->steps, PfStep, item->path.first_step + i);

        switch (step->type) {
        case PF_STEP_MOVE:
            cairo_move_to(cr, step->to.x, step->to.y);
            break;
        case PF_STEP_LINE:
            cairo_line_to(cr, step->to.x, step->to.y);
            break;
        case PF_STEP_CURVE:
            cairo_curve_to(cr, step[0].to.x, step[0].to.y, step[1].to.x, step[1].to.y, step[2].to.x,
                           step[2].to.y);
            i += 2;
            break;
        case PF_STEP_CLOSE:
            cairo_close_path(cr);
            break;
        }
    }
}

void pf_trace_rectangle(cairo_t *cr, PfBox box, double radius)
{
    radius = fmin(radius, fmin(box.right - box.left, box.bottom - box.top) / 2);
    if (radius <= 0) {
        cairo_rectangle(cr, box.left, box.top, box.right - box.left, box.bottom - box.top);
        return;
    }
    cairo_arc(cr, box.right - radius, box.top + radius, radius, -G_PI_2, 0);
    cairo_arc(cr, box.right - radius, box.bottom - radius, radius, 0, G_PI_2);
    cairo_arc(cr, box.left + radius, box.bottom - radius, radius, G_PI_2, G_PI);
    cairo_arc(cr, box.left + radius, box.top + radius, radius, G_PI, G_PI + G_PI_2);
    cairo_close_path(cr);
}

static void paint_traced(cairo_t *cr, const PfTheme *theme, PfPaint paint)
{
    if (paint.fill != PF_COLOUR_NONE) {
        set_colour(cr, theme, paint.fill, paint.opacity);
        cairo_fill_preserve(cr);
    }
    if (paint.stroke != PF_COLOUR_NONE) {
        set_colour(cr, theme, paint.stroke, paint.opacity);
        cairo_set_line_width(cr, paint.line_width);
        cairo_set_dash(cr, pf_dash_pattern(paint.dash), paint.dash == PF_DASH_NONE ? 0 : 2, 0);
        cairo_stroke_preserve(cr);
    }
    cairo_new_path(cr);
}

static void paint_item(cairo_t *cr, const PfScene *scene, const PfSceneItem *item)
{
    /* What is unseen is only there to carry a tooltip. */
    if (item->paint.opacity == 0)
        return;
    switch (item->type) {
    case PF_ITEM_PATH:
        trace_path(cr, scene, item);
        break;
    case PF_ITEM_RECTANGLE:
        pf_trace_rectangle(cr, item->rectangle.box, item->rectangle.radius);
        break;
    case PF_ITEM_CIRCLE:
        cairo_arc(cr, item->circle.centre.x, item->circle.centre.y, item->circle.radius, 0,
                  2 * G_PI);
        cairo_close_path(cr);
        break;
    case PF_ITEM_TEXT:
        set_colour(cr, scene->theme, item->paint.fill, item->paint.opacity);
        pf_typesetter_show(scene->typesetter, cr, item->text.font, item->text.box.left,
                           item->text.at.y, item->text.content);
        return;
    case PF_ITEM_GROUP:
    case PF_ITEM_GROUP_END:
        return;
    }
    paint_traced(cr, scene->theme, item->paint);
}

void pf_paint_cairo(const PfScene *scene, cairo_t *cr)
{
    cairo_save(cr);
    cairo_new_path(cr);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_BUTT);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    for (guint i = 0; i < scene->items->len; i++)
        paint_item(cr, scene, &g_array_index(scene->items, PfSceneItem, i));
    cairo_restore(cr);
}

cairo_status_t pf_append_bytes(void *bytes, const unsigned char *data, unsigned length)
{
    g_byte_array_append(bytes, data, length);
    return CAIRO_STATUS_SUCCESS;
}
