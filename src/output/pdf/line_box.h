/* A line box is a strip across the text column that no page break cuts: a line, a table row, a row
 * of charts. Lengths are CSS pixels from its top left corner; strings are borrowed. */
#pragma once

#include "chart/scene_cache.h"

typedef struct {
    double x, y, width, height;
} PfPageBox;

typedef enum {
    PF_MARK_FILL,      /* box, colour, strength, radius; painted below all other marks */
    PF_MARK_FRAME,     /* box, colour, radius */
    PF_MARK_TEXT,      /* text, font, colour; the box's corner is the start of the baseline */
    PF_MARK_REFERENCE, /* the same, followed by where the anchor is */
    PF_MARK_SCENE,     /* scene, scaled to the box */
    PF_MARK_LOGO,      /* the theme's, at the box's corner */
    PF_MARK_LINK,      /* box, anchor */
    PF_MARK_WEB_LINK,  /* box, and its address as the text */
} PfMarkType;

typedef struct {
    PfMarkType type;
    PfPageBox box;
    PfColour colour;
    double strength; /* from 0, the paper's colour, to 1 */
    double radius;
    PfFont font;
    const char *text;
    const char *anchor;
    const PfScene *scene;
    double hangs_from; /* the height of the scene that it follows, if that ends inside the band */
} PfMark;

/* What pagination may do with a block to fill a page. */
typedef enum {
    PF_ROLE_FIXED,
    PF_ROLE_FIGURE, /* may let later blocks go first */
    PF_ROLE_TEXT,   /* may go before the figure above it */
    PF_ROLE_TABLE,  /* may go before several figures */
} PfRole;

typedef struct PfLineBox PfLineBox;
struct PfLineBox {
    GArray *marks;      /* PfMark */
    GPtrArray *anchors; /* (nullable): names that lead here */
    double height;
    double space_above; /* dropped at the top of a page */
    /* The band that holds the scenes. */
    double picture_top, picture_height;
    gboolean keeps_with_next;
    PfLineBox *header; /* (nullable): goes first if this line box opens a page */

    unsigned block; /* shared by the line boxes of one block */
    unsigned topic; /* shared by the blocks below one heading */
    PfRole role;

    const char *bookmark;   /* (nullable) */
    unsigned heading_level; /* 0 for a section */
};

PfLineBox *pf_line_box_new(PfArena *arena);

void pf_line_box_add(PfLineBox *self, PfMark mark);
void pf_line_box_fill(PfLineBox *self, PfPageBox box, PfColour colour, double strength,
                      double radius);
void pf_line_box_rule(PfLineBox *self, double y, double thickness, PfColour colour);
void pf_line_box_link(PfLineBox *self, PfPageBox box, const char *anchor);

/* Scales the scenes by @factor and closes up what is below them. */
void pf_line_box_shrink(PfLineBox *self, double factor);
