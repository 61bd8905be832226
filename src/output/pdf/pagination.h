/* Cuts a flow into pages. */
#pragma once

#include "output/pdf/flow.h"

typedef struct {
    PfLineBox *line_box;
    double y; /* of its top, from the top of the text area */
} PfPlacement;

/* To fill the pages, it may shrink pictures and reorder the blocks below one heading.
 * Returns: (transfer none): for each page @height high, a GArray of PfPlacement. */
GPtrArray *pf_paginate(PfFlow *flow, double height);
