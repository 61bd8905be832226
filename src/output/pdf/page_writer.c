#include "output/pdf/page_writer.h"

#include "chart/paint.h"

#include <math.h>

#define FRAME_WIDTH 1.0
/* A link shows this much of the page above its target. */
#define LANDING_SPACE 12.0

static void set_colour(const PfPageWriter *self, const PfMark *mark)
{
    const PfTheme *theme = pf_scene_cache_theme(self->scenes);
    PfRgb colour = pf_theme_colour(theme, PF_MODE_LIGHT, mark->colour);
    PfRgb paper = pf_theme_colour(theme, PF_MODE_LIGHT, PF_COLOUR_PAPER);
    double of_colour = mark->strength / G_MAXUINT8;
    double of_paper = (1 - mark->strength) / G_MAXUINT8;

    cairo_set_source_rgb(self->cr, colour.red * of_colour + paper.red * of_paper,
                         colour.green * of_colour + paper.green * of_paper,
                         colour.blue * of_colour + paper.blue * of_paper);
}

static void trace_box(cairo_t *cr, PfPageBox box, double radius)
{
    pf_trace_rectangle(cr, (PfBox){box.x, box.y, box.x + box.width, box.y + box.height}, radius);
}

/* Cairo takes the positions in tags in points, whatever the transformation. */
static long points(double pixels)
{
    return lround(pixels * PF_POINTS_PER_PIXEL);
}

/* Takes @attributes over. */
static void add_tag(cairo_t *cr, const char *name, char *attributes)
{
    cairo_tag_begin(cr, name, attributes);
    cairo_tag_end(cr, name);
    g_free(attributes);
}

static unsigned page_of(const PfPageWriter *self, const char *anchor)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(self->page_numbers, anchor));
}

static void show_text(const PfPageWriter *self, const PfMark *mark, PfPageBox box, const char *text)
{
    set_colour(self, mark);
    pf_typesetter_show(pf_scene_cache_typesetter(self->scenes), self->cr, mark->font, box.x, box.y,
                       text);
}

static void show_reference(const PfPageWriter *self, const PfMark *mark, PfPageBox box)
{
    g_autoptr(GString) text = g_string_new(mark->text);
    unsigned page = page_of(self, mark->anchor);

    if (text->len > 0)
        g_string_append(text, page == self->page_number ? " " : ", ");
    if (page != self->page_number)
        g_string_append_printf(text, "p. %u", page);
    else
        g_string_append(text,
                        g_hash_table_contains(self->passed, mark->anchor) ? "above" : "below");
    show_text(self, mark, box, text->str);
}

static void paint_scene(const PfPageWriter *self, const PfScene *scene, PfPageBox box)
{
    double scale = box.width / scene->width;

    cairo_save(self->cr);
    cairo_translate(self->cr, box.x, box.y);
    cairo_scale(self->cr, scale, scale);
    pf_paint_cairo(scene, self->cr);
    cairo_restore(self->cr);
}

static void paint_mark(const PfPageWriter *self, const PfMark *mark, double x, double y)
{
    PfPageBox box = {x + mark->box.x, y + mark->box.y, mark->box.width, mark->box.height};

    if (mark->anchor != NULL && page_of(self, mark->anchor) == 0)
        return;
    switch (mark->type) {
    case PF_MARK_FILL:
        set_colour(self, mark);
        trace_box(self->cr, box, mark->radius);
        cairo_fill(self->cr);
        break;
    case PF_MARK_FRAME:
        set_colour(self, mark);
        trace_box(self->cr, box, mark->radius);
        cairo_set_line_width(self->cr, FRAME_WIDTH);
        cairo_stroke(self->cr);
        break;
    case PF_MARK_TEXT:
        show_text(self, mark, box, mark->text);
        break;
    case PF_MARK_REFERENCE:
        show_reference(self, mark, box);
        break;
    case PF_MARK_SCENE:
        paint_scene(self, mark->scene, box);
        break;
    case PF_MARK_LOGO:
        pf_logo_paint(pf_theme_logo(pf_scene_cache_theme(self->scenes)), self->cr, box.x, box.y, 1);
        break;
    case PF_MARK_WEB_LINK:
        add_tag(self->cr, CAIRO_TAG_LINK,
                g_strdup_printf("uri='%s' rect=[%ld %ld %ld %ld]", mark->text, points(box.x),
                                points(box.y), points(box.width), points(box.height)));
        break;
    case PF_MARK_LINK:
        add_tag(self->cr, CAIRO_TAG_LINK,
                g_strdup_printf("dest='%s' rect=[%ld %ld %ld %ld]", mark->anchor, points(box.x),
                                points(box.y), points(box.width), points(box.height)));
        break;
    }
}

static void paint_layer(const PfPageWriter *self, const PfLineBox *line_box, double x, double y,
                        gboolean fills)
{
    for (guint i = 0; i < line_box->marks->len; i++) {
        const PfMark *mark = &g_array_index(line_box->marks, PfMark, i);

        if ((mark->type == PF_MARK_FILL) == fills)
            paint_mark(self, mark, x, y);
    }
}

void pf_page_writer_print(const PfPageWriter *self, const PfLineBox *line_box, double x, double y)
{
    for (guint i = 0; line_box->anchors != NULL && i < line_box->anchors->len; i++) {
        const char *anchor = g_ptr_array_index(line_box->anchors, i);

        g_hash_table_add(self->passed, (gpointer)anchor);
        add_tag(self->cr, CAIRO_TAG_DEST,
                g_strdup_printf("name='%s' x=0 y=%ld", anchor, points(y - LANDING_SPACE)));
    }
    paint_layer(self, line_box, x, y, TRUE);
    paint_layer(self, line_box, x, y, FALSE);
}

void pf_page_writer_begin_page(PfPageWriter *self)
{
    PfRgb paper =
        pf_theme_colour(pf_scene_cache_theme(self->scenes), PF_MODE_LIGHT, PF_COLOUR_PAPER);

    self->page_number++;
    if ((paper.red & paper.green & paper.blue) == G_MAXUINT8)
        return;
    set_colour(self, &(PfMark){.colour = PF_COLOUR_PAPER, .strength = 1});
    cairo_paint(self->cr);
}
