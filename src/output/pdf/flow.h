/* The document as one long column of line boxes, before it is cut into pages. */
#pragma once

#include "output/pdf/line_box.h"

/* The space between blocks. */
#define PF_TEXT_SPACE 9.0
#define PF_FIGURE_SPACE 18.0

typedef struct {
    PfArena *arena; /* owns the flow, its line boxes and their strings */
    PfSceneCache *scenes;
    PfTypesetter *typesetter;
    GPtrArray *line_boxes; /* PfLineBox */
    GHashTable *targets;   /* the anchors of the blocks that the PDF shows */
    PfLineBox *next;       /* collects the space and anchors of the line box to come */
    gboolean after_title;
    guint front_count; /* how many line boxes belong on page one */
} PfFlow;

PfFlow *pf_flow_new(PfArena *arena, PfSceneCache *scenes);

/* Appends an empty line box and returns it. */
PfLineBox *pf_flow_add(PfFlow *self);
PfLineBox *pf_flow_last(const PfFlow *self);

/* The line boxes that follow belong to a new block, or stand below a new heading. */
void pf_flow_begin_block(PfFlow *self, PfRole role);
void pf_flow_begin_topic(PfFlow *self);

/* Asks for @space before the next line box; the largest request wins. */
void pf_flow_space(PfFlow *self, double space);

/* Ties the last line box to the next one, exactly @space above it. */
void pf_flow_end_title(PfFlow *self, double space);

/* Makes @anchor (nullable) lead to the next line box. */
void pf_flow_anchor(PfFlow *self, const char *anchor);

/* Returns: whether @link (nullable) leads to something in the PDF. */
gboolean pf_flow_reaches(const PfFlow *self, const char *link);

/* Lets no page break leave fewer than @least of the line boxes from index @first on either side. */
void pf_flow_keep_ends(PfFlow *self, guint first, guint least);
