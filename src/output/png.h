/* Encodes a chart as PNG. Cairo's own encoder tries every row filter, which flat colours do not
 * repay. */
#pragma once

#include <cairo.h>
#include <glib.h>

/* Appends to @file the pixels of @surface, which is an image of CAIRO_FORMAT_RGB24. */
cairo_status_t pf_png_encode(cairo_surface_t *surface, GByteArray *file);
