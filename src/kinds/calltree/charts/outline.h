/* The part of tonight's tree that fits a chart or a table. */
#pragma once

#include "kinds/calltree/charts/view.h"

typedef struct {
    guint path;
    guint depth;         /* in the outline */
    guint folded;        /* levels left out directly above it */
    double start, width; /* as parts of the total */
} PfOutlineRow;

typedef struct {
    size_t rows;
    guint depth;
    double least_share; /* of the total */
} PfOutlineLimits;

/* Keeps the heaviest paths. In a tree that is too deep, calls that only pass their time on are
 * folded away. Returns: (transfer full): PfOutlineRow, depth first. */
GArray *pf_outline(const PfCallView *view, PfOutlineLimits limits);

/* Returns: the name of @row's path, after the count of any folded levels. */
const char *pf_outline_label(const PfCallView *view, const PfOutlineRow *row);
