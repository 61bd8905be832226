/* A flame graph, drawn from the top down: each frame lies under its caller and within its width. */
#pragma once

#include "report/chart.h"

typedef struct {
    const char *label;
    const char *detail;  /* (nullable): follows the label in the tooltip */
    const char *figure;  /* (nullable): follows the label in the frame, if there is room */
    unsigned depth;      /* from 0 */
    double start, width; /* as parts of the whole, from 0 to 1 */
    PfColour colour;     /* unset for a frame that should recede */
    double strength;     /* of the colour, from 0 to 1 */
    gboolean is_marked;  /* outlined, with a bold label */
} PfFrame;

typedef struct {
    PfChart chart;
    GArray *frames; /* PfFrame */
} PfFlame;

PfFlame *pf_flame_new(PfArena *arena, const char *title);

/* Returns: the new frame, valid until the next one is added. */
PfFrame *pf_flame_add(PfFlame *self, const char *label, unsigned depth, double start, double width);
