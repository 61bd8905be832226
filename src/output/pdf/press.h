/* Paints slabs on the pages of a PDF surface. */
#pragma once

#include "output/pdf/slab.h"

#define PF_POINTS_PER_PIXEL 0.75

typedef struct {
    cairo_t *cr; /* one user unit to a CSS pixel */
    PfStudio *studio;
    GHashTable *page_numbers; /* anchor -> the number of its page */
    GHashTable *passed;       /* the anchors that are already printed */
    unsigned page_number;
} PfPress;

/* Paints @slab, and defines its anchors, with its corner at (@x, @y) of the current page. */
void pf_press_print(const PfPress *self, const PfSlab *slab, double x, double y);

/* Counts a page, and gives it the theme's paper colour unless that is white. It comes before any
 * tag, since Cairo forgets all that is under an opaque paint. */
void pf_press_begin_page(PfPress *self);
