/* The shades of a heat map, and the key to them. */
#pragma once

#include "chart/scene.h"
#include "report/heat_map.h"

typedef struct {
    const PfHeatMap *map;
    double min, max; /* of the finite values */
} PfShades;

PfShades pf_shades_of(const PfHeatMap *map);

PfPaint pf_shades_paint(const PfShades *self, double value);

/* Draws the key, ending at @right, and the titles of the values and the rows from @top down.
 * Returns: the y where they end. */
double pf_shades_draw_key(const PfShades *self, PfScene *scene, double right, double top);
