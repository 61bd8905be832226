/* Paints a scene as SVG. Coordinates have one decimal, and neighbours that look alike share their
 * attributes through a <g>. */
#include "chart/paint.h"

#include <math.h>

#define TENTHS 10
#define HUNDREDTHS 100

typedef struct {
    const PfScene *scene;
    xmlNode *parent;
    GString *buffer;
} Painter;

/* Appends @parts / @per_unit. This is several times faster than printf with a double. */
static void append_fraction(GString *text, long parts, long per_unit)
{
    long rest = labs(parts);
    long place = per_unit;

    if (parts < 0)
        g_string_append_c(text, '-');
    while (place * 10 <= rest)
        place *= 10;
    for (; place >= per_unit || rest > 0; place /= 10) {
        if (place * 10 == per_unit)
            g_string_append_c(text, '.');
        g_string_append_c(text, (char)('0' + rest / place));
        rest %= place;
    }
}

static void set_text(xmlNode *node, const char *name, const char *value)
{
    xmlNewProp(node, BAD_CAST name, BAD_CAST value);
}

static void set_rounded(Painter *self, xmlNode *node, const char *name, double value, long per_unit)
{
    g_string_truncate(self->buffer, 0);
    append_fraction(self->buffer, lround(value * per_unit), per_unit);
    set_text(node, name, self->buffer->str);
}

static void set_number(Painter *self, xmlNode *node, const char *name, double value)
{
    set_rounded(self, node, name, value, TENTHS);
}

static void set_pair(Painter *self, xmlNode *node, const char *name, const char *prefix,
                     double first, double second)
{
    g_string_assign(self->buffer, prefix);
    append_fraction(self->buffer, lround(first * TENTHS), TENTHS);
    g_string_append_c(self->buffer, ' ');
    append_fraction(self->buffer, lround(second * TENTHS), TENTHS);
    set_text(node, name, self->buffer->str);
}

static xmlNode *add_element(xmlNode *parent, const char *name)
{
    return xmlNewChild(parent, NULL, BAD_CAST name, NULL);
}

static void add_tooltip(xmlNode *node, const char *tooltip)
{
    if (tooltip != NULL)
        xmlNodeAddContent(add_element(node, "title"), BAD_CAST tooltip);
}

/* Also appends the role's class to the buffer. */
static void set_colour(Painter *self, xmlNode *node, const char *name, PfColour colour)
{
    if (colour == PF_COLOUR_NONE)
        return;

    set_text(node, name, pf_theme_hex_colour(self->scene->theme, PF_MODE_LIGHT, colour).text);
    if (self->buffer->len > 0)
        g_string_append_c(self->buffer, ' ');
    g_string_append_c(self->buffer, name[0]);
    g_string_append_c(self->buffer, '-');
    g_string_append(self->buffer, pf_theme_colour_name(self->scene->theme, colour));
}

static void set_look(Painter *self, xmlNode *node, const PfSceneItem *item)
{
    PfPaint paint = item->paint;

    g_string_truncate(self->buffer, 0);
    set_colour(self, node, "fill", paint.fill);
    set_colour(self, node, "stroke", paint.stroke);
    set_text(node, "class", self->buffer->str);
    if (paint.fill != PF_COLOUR_NONE && paint.opacity < 1)
        set_rounded(self, node, "fill-opacity", paint.opacity, HUNDREDTHS);
    if (paint.stroke != PF_COLOUR_NONE && paint.opacity < 1)
        set_rounded(self, node, "stroke-opacity", paint.opacity, HUNDREDTHS);
    if (paint.stroke != PF_COLOUR_NONE && paint.line_width != 1)
        set_number(self, node, "stroke-width", paint.line_width);
    if (paint.dash != PF_DASH_NONE) {
        const double *pattern = pf_dash_pattern(paint.dash);

        set_pair(self, node, "stroke-dasharray", "", pattern[0], pattern[1]);
    }
    if (item->type != PF_ITEM_TEXT)
        return;
    set_number(self, node, "font-size", item->text.font.size);
    if (item->text.font.bold)
        set_text(node, "font-weight", "bold");
    if (item->text.anchor != PF_ANCHOR_START)
        set_text(node, "text-anchor", item->text.anchor == PF_ANCHOR_END ? "end" : "middle");
}

static gboolean look_alike(const PfSceneItem *a, const PfSceneItem *b)
{
    if (a->type != b->type || a->paint.fill != b->paint.fill ||
        a->paint.stroke != b->paint.stroke || a->paint.opacity != b->paint.opacity ||
        a->paint.line_width != b->paint.line_width || a->paint.dash != b->paint.dash)
        return FALSE;
    return a->type != PF_ITEM_TEXT ||
           (a->text.font.size == b->text.font.size && a->text.font.bold == b->text.font.bold &&
            a->text.anchor == b->text.anchor);
}

static void append_coordinate(GString *data, long tenths)
{
    if (tenths >= 0 && g_ascii_isdigit(data->str[data->len - 1]))
        g_string_append_c(data, ' ');
    append_fraction(data, tenths, TENTHS);
}

/* Lines are relative, which is shorter. Their ends are rounded first, so no error builds up. */
static void append_line(GString *data, long dx, long dy)
{
    char command = 'l';

    if (dy == 0)
        command = 'h';
    else if (dx == 0)
        command = 'v';
    g_string_append_c(data, command);
    if (command != 'v')
        append_coordinate(data, dx);
    if (command != 'h')
        append_coordinate(data, dy);
}

static xmlNode *add_path(Painter *self, xmlNode *parent, const PfSceneItem *item)
{
    const PfStep *steps = &g_array_index(self->scene->steps, PfStep, item->path.first_step);
    GString *data = g_string_truncate(self->buffer, 0);
    long pen_x = 0;
    long pen_y = 0;

    for (guint i = 0; i < item->path.step_count; i++) {
        long x = lround(steps[i].to.x * TENTHS);
        long y = lround(steps[i].to.y * TENTHS);

        if (steps[i].type == PF_STEP_CLOSE) {
            g_string_append_c(data, 'z');
        } else if (steps[i].type == PF_STEP_LINE) {
            append_line(data, x - pen_x, y - pen_y);
        } else {
            if (steps[i].type == PF_STEP_MOVE || steps[i - 1].type != PF_STEP_CURVE)
                g_string_append_c(data, steps[i].type == PF_STEP_MOVE ? 'M' : 'C');
            append_coordinate(data, x);
            append_coordinate(data, y);
        }
        pen_x = x;
        pen_y = y;
    }

    xmlNode *node = add_element(parent, "path");
    set_text(node, "d", data->str);
    return node;
}

static xmlNode *add_rectangle(Painter *self, xmlNode *parent, const PfSceneItem *item)
{
    xmlNode *node = add_element(parent, "rect");
    PfBox box = item->rectangle.box;

    set_number(self, node, "x", box.left);
    set_number(self, node, "y", box.top);
    set_number(self, node, "width", box.right - box.left);
    set_number(self, node, "height", box.bottom - box.top);
    if (item->rectangle.radius > 0)
        set_number(self, node, "rx", item->rectangle.radius);
    return node;
}

static xmlNode *add_circle(Painter *self, xmlNode *parent, const PfSceneItem *item)
{
    xmlNode *node = add_element(parent, "circle");

    set_number(self, node, "cx", item->circle.centre.x);
    set_number(self, node, "cy", item->circle.centre.y);
    set_number(self, node, "r", item->circle.radius);
    return node;
}

static xmlNode *add_text(Painter *self, xmlNode *parent, const PfSceneItem *item)
{
    xmlNode *node = add_element(parent, "text");

    set_number(self, node, "x", item->text.at.x);
    set_number(self, node, "y", item->text.at.y);
    xmlNodeAddContent(node, BAD_CAST item->text.content);
    return node;
}

/* Paints the first of @count items and those after it that look alike. Returns: how many. */
static guint paint_run(Painter *self, const PfSceneItem *items, guint count)
{
    static xmlNode *(*const adders[])(Painter *, xmlNode *, const PfSceneItem *) = {
        [PF_ITEM_PATH] = add_path,
        [PF_ITEM_RECTANGLE] = add_rectangle,
        [PF_ITEM_CIRCLE] = add_circle,
        [PF_ITEM_TEXT] = add_text,
    };
    guint length = 1;

    while (length < count && look_alike(&items[0], &items[length]))
        length++;

    xmlNode *shared = length > 1 ? add_element(self->parent, "g") : NULL;
    if (shared != NULL)
        set_look(self, shared, items);
    for (guint i = 0; i < length; i++) {
        const PfSceneItem *item = &items[i];

        if (item->type == PF_ITEM_PATH && item->path.step_count == 0)
            continue;

        xmlNode *node = adders[item->type](self, shared != NULL ? shared : self->parent, item);
        if (shared == NULL)
            set_look(self, node, item);
        add_tooltip(node, item->tooltip);
    }
    return length;
}

static void begin_group(Painter *self, const PfSceneItem *item)
{
    self->parent = add_element(self->parent, "g");
    for (guint i = 0; i < item->group.count; i++) {
        const PfAnnotation *annotation = &item->group.annotations[i];

        g_string_printf(self->buffer, "data-%s", annotation->key);
        set_text(self->parent, self->buffer->str, annotation->value);
    }
    add_tooltip(self->parent, item->tooltip);
}

xmlNode *pf_paint_svg(const PfScene *scene, xmlNode *parent)
{
    g_autoptr(GString) buffer = g_string_new(NULL);
    xmlNode *svg = add_element(parent, "svg");
    Painter painter = {scene, svg, buffer};

    set_number(&painter, svg, "width", scene->width);
    set_number(&painter, svg, "height", scene->height);
    set_pair(&painter, svg, "viewBox", "0 0 ", scene->width, scene->height);
    g_string_printf(buffer, "%s,Arial,Helvetica,sans-serif", pf_theme_font(scene->theme));
    set_text(svg, "font-family", buffer->str);
    set_text(svg, "text-rendering", "geometricPrecision");
    set_text(svg, "fill", "none");
    set_text(svg, "stroke-linejoin", "round");

    for (guint i = 0; i < scene->items->len;) {
        const PfSceneItem *item = &g_array_index(scene->items, PfSceneItem, i);
        guint painted = 1;

        if (item->type == PF_ITEM_GROUP)
            begin_group(&painter, item);
        else if (item->type == PF_ITEM_GROUP_END)
            painter.parent = painter.parent->parent;
        else
            painted = paint_run(&painter, item, scene->items->len - i);
        i += painted;
    }
    g_assert(painter.parent == svg);
    return svg;
}
