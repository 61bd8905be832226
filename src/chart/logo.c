#include "chart/logo.h"

#include "base/error.h"
#include "io/input.h"

#include <math.h>
#include <string.h>

/* Every page, PDF and picture carries the logo. */
#define MOST_KILOBYTES 200
#define MOST_PIXELS 2000
#define SHOWN_HEIGHT 32.0
#define WIDEST_SHOWN 240.0

/* Where a PNG file says its width and height. */
#define SIZE_OFFSET 16

typedef struct {
    const GString *png;
    size_t position;
} Reader;

static cairo_status_t read_bytes(void *data, unsigned char *bytes, unsigned length)
{
    Reader *reader = data;

    if (length > reader->png->len - reader->position)
        return CAIRO_STATUS_READ_ERROR;
    memcpy(bytes, reader->png->str + reader->position, length);
    reader->position += length;
    return CAIRO_STATUS_SUCCESS;
}

/* Returns: (transfer full): the image, or a surface in error. A surface serves one thread. */
static cairo_surface_t *decode(const GString *png)
{
    return cairo_image_surface_create_from_png_stream(read_bytes, &(Reader){png});
}

/* The size is checked first, since a small file can hold a huge image. */
static gboolean measure(PfLogo *self)
{
    guint32 size[2] = {0};

    if (self->png->len < SIZE_OFFSET + sizeof size || self->png->len > MOST_KILOBYTES * 1000UL)
        return FALSE;
    memcpy(size, self->png->str + SIZE_OFFSET, sizeof size);

    double width = GUINT32_FROM_BE(size[0]);
    double height = GUINT32_FROM_BE(size[1]);
    if (fmax(width, height) > MOST_PIXELS)
        return FALSE;

    cairo_surface_t *image = decode(self->png);
    cairo_status_t status = cairo_surface_status(image);
    cairo_surface_destroy(image);
    if (status != CAIRO_STATUS_SUCCESS)
        return FALSE;

    double scale = fmin(SHOWN_HEIGHT / height, WIDEST_SHOWN / width);
    self->width = width * scale;
    self->height = height * scale;
    return TRUE;
}

static void free_string(gpointer string)
{
    g_string_free(string, TRUE);
}

const PfLogo *pf_logo_load(PfArena *arena, const char *path, GError **error)
{
    GString *png = pf_read_head(path, MOST_KILOBYTES * 1000UL + 1, error);
    if (png == NULL)
        return NULL;

    PfLogo *self = pf_arena_new0(arena, PfLogo);
    self->path = pf_arena_copy(arena, path);
    self->png = pf_arena_own(arena, png, free_string);
    if (measure(self))
        return self;
    pf_fail(error, "%s: expected a PNG file of at most %d KB and %d pixels a side", path,
            MOST_KILOBYTES, MOST_PIXELS);
    return NULL;
}

void pf_logo_paint(const PfLogo *self, cairo_t *cr, double x, double y, double scale)
{
    cairo_surface_t *image = decode(self->png);
    double factor = scale * self->width / cairo_image_surface_get_width(image);

    cairo_save(cr);
    cairo_translate(cr, x, y);
    cairo_scale(cr, factor, factor);
    cairo_set_source_surface(cr, image, 0, 0);
    /* Painting a blank page all over would make Cairo forget the page's open tags. */
    cairo_rectangle(cr, 0, 0, cairo_image_surface_get_width(image),
                    cairo_image_surface_get_height(image));
    cairo_fill(cr);
    cairo_restore(cr);
    cairo_surface_destroy(image);
}
