/* What the page's controls know about a block or a row: named values such as source=ferret or
 * points=21. Outputs without script ignore them.
 *
 * Few things need to declare a facet. Once anything in a section has a value, the page gives it to
 * every table row, chart row, series, scatter dot and chart whose name, tooltip or title is that
 * value, or starts with it and a space, ": " or ", ". */
#pragma once

#include "base/arena.h"

typedef struct {
    const char *name; /* a literal of lower-case letters and hyphens */
    const char *value;
} PfFacet;

typedef struct {
    PfArena *arena;
    GArray *items; /* PfFacet */
} PfFacets;

void pf_facets_init(PfFacets *self, PfArena *arena);

/* A name that is added again has several values, and matches a control if any of them does. */
void pf_facets_add(PfFacets *self, const char *name, const char *value);

/* Adds nothing if @value is not finite; sorting puts such things last. */
void pf_facets_add_number(PfFacets *self, const char *name, double value);
