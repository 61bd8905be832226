/* The key to a chart's colours, in as many lines as it needs. */
#pragma once

#include "chart/scene.h"
#include "report/plot.h"

typedef struct PfLegend PfLegend;

/* Returns: (transfer none): a legend of @chart's own entries, which lasts as long as @scene. */
PfLegend *pf_legend_new(PfScene *scene, const PfChart *chart);

/* Adds @series, unless it has no name or that name is there already. */
void pf_legend_add_series(PfLegend *self, const PfSeries *series);

/* Returns: the width that it would take in one line; 0 if it is empty. */
double pf_legend_width(const PfLegend *self);

/* Draws it between @left and the scene's right edge. Returns: the y below it, @top if empty. */
double pf_legend_draw(const PfLegend *self, double left, double top);
