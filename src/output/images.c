#include "output/images.h"

#include "base/stable_name.h"
#include "chart/scene_cache.h"

#include <string.h>

/* Where a block stands. */
typedef struct {
    const char *trail; /* the titles and facets of the blocks around it */
    const char *heading;
    double width;
    gboolean is_printed;
} Place;

typedef struct {
    PfImages *images;
    const char *prefix;
    GHashTable *uses; /* name -> how many charts have asked for it */
} Walk;

static const char *name_file(const Walk *self, const PfChart *chart, Place place)
{
    PfArena *arena = self->images->arena;
    const char *title = chart->title != NULL ? chart->title : "";
    g_autofree char *identity = g_strjoin("\n", place.trail, place.heading,
                                          chart->tooltip != NULL ? chart->tooltip : title, NULL);
    char *name = pf_arena_own(arena, pf_stable_name(title, identity), g_free);
    guint use = GPOINTER_TO_UINT(g_hash_table_lookup(self->uses, name)) + 1;

    g_hash_table_insert(self->uses, name, GUINT_TO_POINTER(use));
    if (use == 1)
        return pf_arena_printf(arena, "%s-%s.png", self->prefix, name);
    return pf_arena_printf(arena, "%s-%s-%u.png", self->prefix, name, use);
}

static void add_image(const Walk *self, const PfBlock *block, Place place)
{
    PfImages *images = self->images;
    PfImage *image = pf_arena_new0(images->arena, PfImage);

    image->chart = block->chart;
    image->name = name_file(self, block->chart, place);
    image->path = pf_arena_printf(images->arena, PF_IMAGE_FOLDER "/%s", image->name);
    image->width = place.width;
    image->is_printed = place.is_printed;
    g_ptr_array_add(images->list, image);
    g_hash_table_insert(images->by_block, (gpointer)block, image);
}

/* A number is a result, which changes from night to night, unless it is a source's name. */
static gboolean tells_what_it_is(const PfFacet *facet)
{
    char *end = NULL;

    g_ascii_strtod(facet->value, &end);
    return *end != '\0' || strcmp(facet->name, "source") == 0;
}

static Place enter(PfArena *arena, const PfBlock *block, Place place)
{
    for (guint i = 0; i < block->facets.items->len; i++) {
        const PfFacet *facet = &g_array_index(block->facets.items, PfFacet, i);

        if (tells_what_it_is(facet))
            place.trail = pf_arena_printf(arena, "%s\n%s", place.trail, facet->value);
    }
    /* A fold's title may count what it holds. */
    if (block->title != NULL && block->type != PF_BLOCK_GROUP)
        place.trail = pf_arena_printf(arena, "%s\n%s", place.trail, block->title);
    if (block->type == PF_BLOCK_GRID && block->columns > 1)
        place.width = pf_grid_column_width(place.width, block->columns);
    place.is_printed = place.is_printed && !block->page_only;
    return place;
}

static void visit(const Walk *self, const PfBlock *block, Place outside)
{
    Place place = enter(self->images->arena, block, outside);

    if (block->chart != NULL)
        add_image(self, block, place);
    for (guint i = 0; i < block->children->len; i++) {
        const PfBlock *child = block->children->pdata[i];

        if (child->type == PF_BLOCK_HEADING)
            place.heading = child->title;
        visit(self, child, place);
    }
}

PfImages *pf_images_new(const PfDocument *document, const char *prefix)
{
    const Place top = {"", "", PF_CONTENT_WIDTH, TRUE};
    g_autoptr(GHashTable) uses = g_hash_table_new(g_str_hash, g_str_equal);
    PfImages *self = g_new0(PfImages, 1);
    const Walk walk = {self, prefix, uses};

    self->arena = pf_arena_new();
    self->list = pf_arena_list(self->arena);
    self->by_block = g_hash_table_new(NULL, NULL);
    visit(&walk, document->summary, top);
    for (guint i = 0; i < document->sections->len; i++)
        visit(&walk, document->sections->pdata[i], top);
    return self;
}

void pf_images_free(PfImages *self)
{
    g_hash_table_unref(self->by_block);
    pf_arena_free(self->arena);
    g_free(self);
}
