/* Draws one series of a plot. */
#pragma once

#include "chart/placer.h"
#include "chart/ruler.h"
#include "report/plot.h"

/* Where a plot's data goes. */
typedef struct {
    PfScene *scene;
    const PfRuler *x, *y;
    PfBox area;
    PfPlacer *placer;
} PfCanvas;

typedef struct {
    const PfSeries *series;
    const double *bases; /* (nullable): what each point of a stacked series stands on */
} PfLayer;

/* Returns: the y at which the point is drawn: its own, plus what it stands on. */
double pf_layer_value(const PfLayer *self, guint index);

/* Bands and stacked areas; those of all series go under any line. */
void pf_draw_series_areas(const PfCanvas *canvas, const PfLayer *layer);

/* Error bars, the line, markers and the marks of points outside the range. */
void pf_draw_series_marks(const PfCanvas *canvas, const PfLayer *layer);

void pf_draw_series_labels(const PfCanvas *canvas, const PfLayer *layer);
