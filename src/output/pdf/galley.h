/* The document as one long column of slabs, before it is cut into pages. */
#pragma once

#include "output/pdf/slab.h"

/* The space between blocks. */
#define PF_TEXT_SPACE 9.0
#define PF_FIGURE_SPACE 18.0

typedef struct {
    PfArena *arena; /* owns the galley, its slabs and their strings */
    PfStudio *studio;
    PfTypesetter *typesetter;
    GPtrArray *slabs;    /* PfSlab */
    GHashTable *targets; /* the anchors of the blocks that the PDF shows */
    PfSlab *next;        /* collects the space and anchors of the slab to come */
    gboolean after_title;
    guint front_count; /* how many slabs belong on page one */
} PfGalley;

PfGalley *pf_galley_new(PfArena *arena, PfStudio *studio);

/* Appends an empty slab and returns it. */
PfSlab *pf_galley_add(PfGalley *self);
PfSlab *pf_galley_last(const PfGalley *self);

/* The slabs that follow belong to a new block, or stand below a new heading. */
void pf_galley_begin_block(PfGalley *self, PfRole role);
void pf_galley_begin_topic(PfGalley *self);

/* Asks for @space before the next slab; the largest request wins. */
void pf_galley_space(PfGalley *self, double space);

/* Ties the last slab to the next one, exactly @space above it. */
void pf_galley_end_title(PfGalley *self, double space);

/* Makes @anchor (nullable) lead to the next slab. */
void pf_galley_anchor(PfGalley *self, const char *anchor);

/* Returns: whether @link (nullable) leads to something in the PDF. */
gboolean pf_galley_reaches(const PfGalley *self, const char *link);

/* Lets no page break leave fewer than @least of the slabs from index @first on either side. */
void pf_galley_keep_ends(PfGalley *self, guint first, guint least);
