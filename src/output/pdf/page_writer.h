/* Paints line boxes on the pages of a PDF surface. */
#pragma once

#include "output/pdf/line_box.h"

typedef struct {
    cairo_t *cr; /* one user unit to a CSS pixel */
    PfSceneCache *scenes;
    GHashTable *page_numbers; /* anchor -> the number of its page */
    GHashTable *passed;       /* the anchors that are already printed */
    unsigned page_number;
} PfPageWriter;

/* Paints @line_box, and defines its anchors, with its corner at (@x, @y) of the current page. */
void pf_page_writer_print(const PfPageWriter *self, const PfLineBox *line_box, double x, double y);

/* Counts a page, and gives it the theme's paper colour unless that is white. It comes before any
 * tag, since Cairo forgets all that is under an opaque paint. */
void pf_page_writer_begin_page(PfPageWriter *self);
