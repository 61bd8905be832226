/* Markers and arrow heads, and the look that tells one series from another. */
#pragma once

#include "chart/scene.h"

#define PF_MARKER_RADIUS 2.6
#define PF_BAND_OPACITY 0.16

typedef enum {
    PF_MARKER_CIRCLE,
    PF_MARKER_SQUARE,
    PF_MARKER_DIAMOND,
    PF_MARKER_TRIANGLE,
} PfMarker;

/* Neighbours in the palette differ in marker. Where colours repeat, dash and tint change too. */
typedef struct {
    PfColour colour;
    PfMarker marker;
    PfPaint line, area;
} PfLook;

/* @style holds PfSeriesStyle flags. An unset @colour is the palette's first. */
PfLook pf_look(const PfTheme *theme, PfColour colour, unsigned style);

/* All shapes have about the area of a circle of @radius. */
void pf_draw_marker(PfScene *scene, PfMarker marker, PfPaint paint, PfPosition centre,
                    double radius);

/* Draws a triangle with its point at @tip, heading along @direction, which is not (0, 0). */
void pf_draw_arrow_head(PfScene *scene, PfPaint paint, PfPosition tip, PfPosition direction,
                        double length);

/* Draws the hollow arrow head that stands, at the edge, for a value beyond it. */
void pf_draw_edge_mark(PfScene *scene, PfColour colour, PfPosition edge, PfPosition direction);
