#include "output/picture.h"

#include "base/error.h"
#include "chart/layouts.h"
#include "chart/paint.h"
#include "output/png.h"

#include <cairo-pdf.h>
#include <math.h>

#define MARGIN PF_PICTURE_MARGIN
#define LOGO_SCALE 0.5
#define LOGO_GAP 8.0
#define TITLE_HEIGHT 26.0
#define CAPTION_GAP 6.0
#define PNG_DENSITY 2
#define MOST_PNG_PIXELS 12.5e6 /* MediaWiki scales no larger one */
#define LONGEST_PNG_SIDE 32767 /* Cairo draws no longer one */

static const PfTextStyle title_style = {{13, TRUE}, PF_COLOUR_INK};
static const PfTextStyle caption_style = {{11, FALSE}, PF_COLOUR_MUTED};

typedef struct {
    const PfScene *frame; /* the background, the title and the caption */
    const PfScene *chart;
} Picture;

/* Returns: (transfer full): the lines of @caption, broken at spaces to fit @width. */
static GPtrArray *wrap_caption(const PfScene *frame, const PfText *caption, double width)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *plain = caption != NULL ? pf_text_plain(caption) : g_strdup("");
    g_auto(GStrv) words = g_strsplit(plain, " ", -1);

    for (char **word = words; *word != NULL; word++) {
        g_autofree char *longer =
            lines->len > 0 ? g_strconcat(lines->pdata[lines->len - 1], " ", *word, NULL) : NULL;

        if (longer != NULL && pf_scene_measure(frame, caption_style.font, longer) <= width) {
            g_ptr_array_remove_index(lines, lines->len - 1);
            g_ptr_array_add(lines, g_steal_pointer(&longer));
        } else {
            g_ptr_array_add(lines, g_strdup(*word));
        }
    }
    return lines;
}

/* Returns: how much of the title's line the logo takes. */
static double logo_room(const PfSceneCache *scenes)
{
    const PfLogo *logo = pf_theme_logo(pf_scene_cache_theme(scenes));

    return logo != NULL ? LOGO_SCALE * logo->width + LOGO_GAP : 0;
}

static PfScene *new_frame(PfSceneCache *scenes, const PfChart *chart, const PfScene *inside)
{
    PfScene *frame = pf_scene_new(pf_scene_cache_theme(scenes), pf_scene_cache_typesetter(scenes),
                                  ceil(inside->width + 2 * MARGIN));
    g_autoptr(GPtrArray) lines = wrap_caption(frame, chart->caption, inside->width);
    double caption_top = MARGIN + TITLE_HEIGHT + inside->height + CAPTION_GAP;

    frame->height = ceil(caption_top + lines->len * PF_LINE_HEIGHT + MARGIN - CAPTION_GAP);
    pf_scene_rectangle(frame, pf_fill(PF_COLOUR_PAPER), (PfBox){0, 0, frame->width, frame->height},
                       0);
    pf_scene_fitted_text(frame, title_style, MARGIN, MARGIN + PF_LINE_HEIGHT / 2, chart->title,
                         inside->width - logo_room(scenes));
    for (guint i = 0; i < lines->len; i++)
        pf_scene_fitted_text(frame, caption_style, MARGIN, caption_top + (i + 0.5) * PF_LINE_HEIGHT,
                             lines->pdata[i], inside->width);
    return frame;
}

static cairo_status_t paint(const Picture *self, cairo_surface_t *surface, double scale)
{
    const PfLogo *logo = pf_theme_logo(self->frame->theme);
    cairo_t *cr = cairo_create(surface);

    cairo_scale(cr, scale, scale);
    pf_paint_cairo(self->frame, cr);
    if (logo != NULL)
        pf_logo_paint(logo, cr, self->frame->width - MARGIN - LOGO_SCALE * logo->width, MARGIN,
                      LOGO_SCALE);
    cairo_translate(cr, MARGIN, MARGIN + TITLE_HEIGHT);
    pf_paint_cairo(self->chart, cr);

    cairo_status_t status = cairo_status(cr);
    cairo_destroy(cr);
    return status;
}

/* A very tall picture is drawn less densely. */
static double density_of(const PfScene *frame)
{
    double by_area = sqrt(MOST_PNG_PIXELS / (frame->width * frame->height));

    return fmin(PNG_DENSITY, fmin(by_area, LONGEST_PNG_SIDE / fmax(frame->width, frame->height)));
}

static cairo_status_t write_png(const Picture *self, GByteArray *file)
{
    double density = density_of(self->frame);
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)(density * self->frame->width),
                                   (int)(density * self->frame->height));
    cairo_status_t status = paint(self, surface, density);

    if (status == CAIRO_STATUS_SUCCESS)
        status = pf_png_encode(surface, file);
    cairo_surface_destroy(surface);
    return status;
}

static cairo_status_t write_pdf(const Picture *self, GByteArray *file)
{
    cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(
        pf_append_bytes, file, PF_POINTS_PER_PIXEL * self->frame->width,
        PF_POINTS_PER_PIXEL * self->frame->height);

    /* Otherwise Cairo writes the time of day, and no two files are the same. */
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "1970-01-01T00:00:00Z");

    cairo_status_t status = paint(self, surface, PF_POINTS_PER_PIXEL);
    cairo_surface_finish(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    return status;
}

static void set_position(xmlNode *element, const char *name, double pixels)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];

    xmlSetProp(element, BAD_CAST name, BAD_CAST g_ascii_dtostr(text, sizeof text, pixels));
}

static void write_svg(const Picture *self, GByteArray *file)
{
    xmlDoc *document = xmlNewDoc(BAD_CAST "1.0");
    xmlNode *root = pf_paint_svg(self->frame, (xmlNode *)document);
    xmlNode *chart = pf_paint_svg(self->chart, root);
    xmlChar *text = NULL;
    int length = 0;

    xmlNewNs(root, BAD_CAST "http://www.w3.org/2000/svg", NULL);
    set_position(chart, "x", MARGIN);
    set_position(chart, "y", MARGIN + TITLE_HEIGHT);
    xmlDocDumpMemoryEnc(document, &text, &length, "UTF-8");
    g_byte_array_append(file, text, length);
    xmlFree(text);
    xmlFreeDoc(document);
}

GBytes *pf_picture_render(PfSceneCache *scenes, const PfChart *chart, double width,
                          PfPictureType type, GError **error)
{
    const PfScene *inside = pf_scene_cache_get(scenes, chart, width);
    PfScene *frame = new_frame(scenes, chart, inside);
    Picture picture = {.frame = frame, .chart = inside};
    g_autoptr(GByteArray) file = g_byte_array_new();
    cairo_status_t status = CAIRO_STATUS_SUCCESS;

    if (type == PF_PICTURE_SVG)
        write_svg(&picture, file);
    else
        status = type == PF_PICTURE_PNG ? write_png(&picture, file) : write_pdf(&picture, file);
    pf_scene_free(frame);
    if (status != CAIRO_STATUS_SUCCESS) {
        pf_fail(error, "cannot draw \"%s\": %s", chart->title, cairo_status_to_string(status));
        return NULL;
    }
    return g_byte_array_free_to_bytes(g_steal_pointer(&file));
}
