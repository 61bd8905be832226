/* One chart as a file of its own, under its title and above its caption. PNG and PDF files also
 * carry the theme's logo. */
#pragma once

#include "chart/scene_cache.h"

#define PF_PICTURE_MARGIN 16.0

typedef enum {
    PF_PICTURE_PNG, /* opaque, with two pixels to each CSS pixel unless it is huge */
    PF_PICTURE_SVG,
    PF_PICTURE_PDF,
} PfPictureType;

/* Lays @chart out @width CSS pixels wide; the picture adds a margin all round. Any thread may call
 * it. Returns: (transfer full) (nullable): the file's bytes, or NULL with @error set. */
GBytes *pf_picture_render(PfSceneCache *scenes, const PfChart *chart, double width,
                          PfPictureType type, GError **error);
