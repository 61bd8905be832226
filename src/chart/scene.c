#include "chart/scene.h"

#include "base/words.h"

#include <math.h>
#include <string.h>

/* From the middle of the capitals down to the baseline, and to the top and bottom of the ink. */
#define BASELINE_EM 0.35
#define ABOVE_MIDDLE_EM 0.45
#define BELOW_MIDDLE_EM 0.55

PfScene *pf_scene_new(const PfTheme *theme, PfTypesetter *typesetter, double width)
{
    PfScene *self = g_new0(PfScene, 1);

    self->width = width;
    self->theme = theme;
    self->typesetter = typesetter;
    self->arena = pf_arena_new();
    self->items = pf_arena_array(self->arena, sizeof(PfSceneItem));
    self->steps = pf_arena_array(self->arena, sizeof(PfStep));
    return self;
}

void pf_scene_free(PfScene *self)
{
    pf_arena_free(self->arena);
    g_free(self);
}

PfPaint pf_fill(PfColour colour)
{
    return pf_tint(colour, 1);
}

PfPaint pf_tint(PfColour colour, double opacity)
{
    return (PfPaint){.fill = colour, .opacity = opacity};
}

PfPaint pf_stroke(PfColour colour, double line_width)
{
    return (PfPaint){.stroke = colour, .opacity = 1, .line_width = line_width};
}

PfColour pf_colour_or(PfColour colour, PfColour fallback)
{
    return colour == PF_COLOUR_NONE ? fallback : colour;
}

const double *pf_dash_pattern(PfDash dash)
{
    static const double patterns[PF_DASH_COUNT][2] = {
        [PF_DASH_LONG] = {6, 3},
        [PF_DASH_DOTS] = {1.5, 2.5},
        [PF_DASH_SHORT] = {3, 3},
    };

    return patterns[dash];
}

double pf_crisp(double coordinate)
{
    return floor(coordinate) + 0.5;
}

static PfSceneItem *latest_item(const PfScene *self)
{
    g_assert(self->items->len > 0);
    return &g_array_index(self->items, PfSceneItem, self->items->len - 1);
}

static PfSceneItem *add_item(PfScene *self, PfItemType type, PfPaint paint)
{
    PfSceneItem item = {.type = type, .paint = paint};

    g_array_append_val(self->items, item);
    return latest_item(self);
}

static const char *keep_printable(PfScene *self, const char *text)
{
    return text == NULL ? NULL : pf_arena_own(self->arena, pf_printable_label(text), g_free);
}

void pf_scene_path(PfScene *self, PfPaint paint)
{
    PfSceneItem *item = add_item(self, PF_ITEM_PATH, paint);

    item->path.first_step = self->steps->len;
    item->path.step_count = 0;
}

static void add_step(PfScene *self, PfStepType type, PfPosition to)
{
    PfSceneItem *item = latest_item(self);
    PfStep step = {type, to};

    g_assert(item->type == PF_ITEM_PATH);
    g_array_append_val(self->steps, step);
    item->path.step_count++;
}

void pf_scene_move_to(PfScene *self, double x, double y)
{
    add_step(self, PF_STEP_MOVE, (PfPosition){x, y});
}

void pf_scene_line_to(PfScene *self, double x, double y)
{
    add_step(self, PF_STEP_LINE, (PfPosition){x, y});
}

void pf_scene_curve_to(PfScene *self, PfPosition first, PfPosition second, PfPosition end)
{
    add_step(self, PF_STEP_CURVE, first);
    add_step(self, PF_STEP_CURVE, second);
    add_step(self, PF_STEP_CURVE, end);
}

void pf_scene_close_path(PfScene *self)
{
    add_step(self, PF_STEP_CLOSE, (PfPosition){0, 0});
}

void pf_scene_segment(PfScene *self, double x1, double y1, double x2, double y2)
{
    pf_scene_move_to(self, x1, y1);
    pf_scene_line_to(self, x2, y2);
}

void pf_scene_rectangle(PfScene *self, PfPaint paint, PfBox box, double corner_radius)
{
    PfSceneItem *item = add_item(self, PF_ITEM_RECTANGLE, paint);
    double shorter_side = fmin(fabs(box.right - box.left), fabs(box.bottom - box.top));

    item->rectangle.box = (PfBox){fmin(box.left, box.right), fmin(box.top, box.bottom),
                                  fmax(box.left, box.right), fmax(box.top, box.bottom)};
    item->rectangle.radius = fmin(corner_radius, shorter_side / 2);
}

void pf_scene_circle(PfScene *self, PfPaint paint, PfPosition centre, double radius)
{
    PfSceneItem *item = add_item(self, PF_ITEM_CIRCLE, paint);

    item->circle.centre = centre;
    item->circle.radius = radius;
}

double pf_scene_measure(const PfScene *self, PfFont font, const char *text)
{
    return text == NULL ? 0 : pf_typesetter_width(self->typesetter, font, text);
}

/* Returns: the box that pf_scene_text would fill. */
static PfBox text_box(const PfScene *self, PfTextStyle style, double x, double y, const char *text)
{
    static const double share_before[] = {
        [PF_ANCHOR_START] = 0, [PF_ANCHOR_MIDDLE] = 0.5, [PF_ANCHOR_END] = 1};
    double width = pf_scene_measure(self, style.font, text);
    double left = x - share_before[style.anchor] * width;

    return (PfBox){left, y - ABOVE_MIDDLE_EM * style.font.size, left + width,
                   y + BELOW_MIDDLE_EM * style.font.size};
}

void pf_scene_text(PfScene *self, PfTextStyle style, double x, double y, const char *text)
{
    PfSceneItem *item =
        add_item(self, PF_ITEM_TEXT, pf_fill(pf_colour_or(style.colour, PF_COLOUR_INK)));

    item->text.content = keep_printable(self, text);
    item->text.font = style.font;
    item->text.anchor = style.anchor;
    item->text.at = (PfPosition){x, y + BASELINE_EM * style.font.size};
    item->text.box = text_box(self, style, x, y, text);
}

double pf_scene_fitted_text(PfScene *self, PfTextStyle style, double x, double y, const char *text,
                            double width)
{
    g_autofree char *whole = pf_printable(text != NULL ? text : "");
    g_autofree char *shown = pf_typesetter_elide(self->typesetter, style.font, whole, width);

    pf_scene_text(self, style, x, y, shown);
    if (strcmp(shown, whole) != 0)
        pf_scene_tooltip(self, whole);
    return pf_scene_measure(self, style.font, shown);
}

void pf_scene_tooltip(PfScene *self, const char *tooltip)
{
    if (tooltip != NULL)
        latest_item(self)->tooltip = keep_printable(self, tooltip);
}

void pf_scene_begin_group(PfScene *self, const char *key, const char *value)
{
    add_item(self, PF_ITEM_GROUP, (PfPaint){0})->group.count = 0;
    if (value != NULL)
        pf_scene_annotate(self, pf_arena_copy(self->arena, key), keep_printable(self, value));
}

void pf_scene_annotate(PfScene *self, const char *key, const char *value)
{
    PfSceneItem *item = latest_item(self);

    g_assert(item->type == PF_ITEM_GROUP && item->group.count < PF_MOST_ANNOTATIONS);
    item->group.annotations[item->group.count++] = (PfAnnotation){.key = key, .value = value};
}

void pf_scene_begin_strip(PfScene *self, double top, double bottom)
{
    pf_scene_begin_group(self, NULL, NULL);
    pf_scene_annotate(self, "strip", pf_arena_printf(self->arena, "%g %g", top, bottom));
}

void pf_scene_name_row(PfScene *self, const char *const *names, size_t count)
{
    GString *lines = g_string_new(NULL);

    for (size_t i = 0; i < count; i++) {
        g_autofree char *name = pf_printable_label(names[i] != NULL ? names[i] : "");

        g_string_append_printf(lines, "%s%s", i > 0 ? "\n" : "", name);
    }
    pf_scene_annotate(self, "row", pf_arena_own(self->arena, g_string_free(lines, FALSE), g_free));
}

void pf_scene_end_group(PfScene *self)
{
    add_item(self, PF_ITEM_GROUP_END, (PfPaint){0});
}

gboolean pf_boxes_overlap(PfBox a, PfBox b)
{
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}
