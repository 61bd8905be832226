/* A forest plot: a row for each estimate, with its interval as a whisker. */
#pragma once

#include "report/bars.h"
#include "report/quantity.h"
#include "stats/estimate.h"

typedef PfFigure (*PfSpelling)(double value);

typedef struct {
    const char *title;
    const char *unit;
    double neutral;   /* where "no effect" lies; a line is drawn there */
    PfSpelling spell; /* of a value on the axis */
    /* Unless it is 0: an estimate that is further than this from neutral, but whose interval is not
     * clear of it, is a fit to noise. It is marked at the edge. */
    double plausible;
} PfForestAxis;

typedef struct {
    PfBars *bars;
    PfForestAxis axis;
    const char *heading; /* (nullable): above the rows that are added from now on */
} PfForest;

PfForest pf_forest_new(PfArena *arena, const char *title, PfForestAxis axis);

/* Adds a row with its figure, and a tooltip that gives the whole @name and the interval. */
PfBar *pf_forest_add(const PfForest *self, const char *label, const char *name, PfEstimate estimate,
                     PfColour colour);

/* Adds small dots for the values behind the estimate, or for some of them if there are many. */
void pf_forest_add_dots(PfBar *row, const double *values, size_t count);

/* Cuts off the whiskers that would squash the rest. Returns: the chart. */
PfChart *pf_forest_finish(const PfForest *self);

/* Returns: whether any row has an interval. */
gboolean pf_forest_has_whiskers(const PfForest *self);

/* Appends " (95% interval A to B)", if @estimate has one with both ends. */
void pf_text_append_interval(PfText *text, PfEstimate estimate, PfSpelling spell);
