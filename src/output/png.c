#include "output/png.h"

#include <png.h>

#define CHANNELS 3

/* Returns: (transfer full): the red, green and blue bytes of each pixel, without padding. */
static guint8 *pack_pixels(cairo_surface_t *surface, size_t width, size_t height)
{
    const guint8 *data = cairo_image_surface_get_data(surface);
    size_t stride = cairo_image_surface_get_stride(surface);
    guint8 *packed = g_malloc_n(width * height, CHANNELS);
    guint8 *next = packed;

    for (size_t y = 0; y < height; y++) {
        const guint32 *row = (const guint32 *)(data + y * stride);

        for (size_t x = 0; x < width; x++) {
            guint32 pixel = row[x];

            *next++ = pixel >> 16;
            *next++ = pixel >> 8;
            *next++ = pixel;
        }
    }
    return packed;
}

cairo_status_t pf_png_encode(cairo_surface_t *surface, GByteArray *file)
{
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = cairo_image_surface_get_width(surface),
        .height = cairo_image_surface_get_height(surface),
        .format = PNG_FORMAT_RGB,
        .flags = PNG_IMAGE_FLAG_FAST,
    };

    cairo_surface_flush(surface);
    g_autofree guint8 *pixels = pack_pixels(surface, image.width, image.height);
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    g_autofree guint8 *encoded = g_malloc(size);

    if (!png_image_write_to_memory(&image, encoded, &size, FALSE, pixels, 0, NULL))
        return CAIRO_STATUS_PNG_ERROR;
    g_byte_array_append(file, encoded, size);
    return CAIRO_STATUS_SUCCESS;
}
