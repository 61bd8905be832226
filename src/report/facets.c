#include "report/facets.h"

#include <math.h>

void pf_facets_init(PfFacets *self, PfArena *arena)
{
    self->arena = arena;
    self->items = pf_arena_array(arena, sizeof(PfFacet));
}

void pf_facets_add(PfFacets *self, const char *name, const char *value)
{
    PfFacet facet = {name, pf_arena_copy(self->arena, value)};

    g_array_append_val(self->items, facet);
}

void pf_facets_add_number(PfFacets *self, const char *name, double value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];

    if (isfinite(value))
        pf_facets_add(self, name, g_ascii_formatd(text, sizeof text, "%.9g", value));
}
