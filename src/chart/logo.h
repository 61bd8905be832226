/* A theme's logo. */
#pragma once

#include "base/arena.h"

#include <cairo.h>

typedef struct {
    const char *path;
    GString *png;
    double width, height; /* as a masthead shows it, in CSS pixels */
} PfLogo;

/* Returns: (nullable): the PNG file at @path, owned by @arena; or NULL with @error set. */
const PfLogo *pf_logo_load(PfArena *arena, const char *path, GError **error);

/* Paints @self at @scale times its size, with its corner at (@x, @y). Any thread may call it. */
void pf_logo_paint(const PfLogo *self, cairo_t *cr, double x, double y, double scale);
