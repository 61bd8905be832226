/* Cuts a galley into pages. */
#pragma once

#include "output/pdf/galley.h"

typedef struct {
    PfSlab *slab;
    double y; /* of its top, from the top of the text area */
} PfPlacement;

/* To fill the pages, it may shrink pictures and reorder the blocks below one heading.
 * Returns: (transfer none): for each page @height high, a GArray of PfPlacement. */
GPtrArray *pf_paginate(PfGalley *galley, double height);
