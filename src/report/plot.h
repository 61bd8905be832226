/* A chart with two numeric axes: curves, scatter plots, distributions and trends. The page's
 * controls find a series by its name, and a dot of a scatter plot by its tooltip, "NAME: ...". */
#pragma once

#include "report/chart.h"

typedef enum {
    PF_SERIES_LINE = 1 << 0,    /* straight lines between the points; a y of NaN is a gap */
    PF_SERIES_MARKERS = 1 << 1, /* dropped from a line whose points are too dense for them */
    PF_SERIES_STEPS = 1 << 2,   /* the line holds each y until the next x */
    PF_SERIES_DASHED = 1 << 3,
    PF_SERIES_BAND = 1 << 4,    /* low to high is a shaded band, not error bars */
    PF_SERIES_STACKED = 1 << 5, /* an area on top of the earlier stacked series, at the same x */
    PF_SERIES_THIN = 1 << 6,    /* one of many, or context */
} PfSeriesStyle;

typedef struct {
    double x, y;
    double low, high;             /* the error bar or band */
    double outer_low, outer_high; /* a faint whisker behind it; does not widen the range */
    const char *label; /* (nullable): written beside the point if there is room; earlier ones win */
    const char *tooltip; /* (nullable) */
} PfPoint;

typedef struct {
    const char *name;        /* (nullable): in the legend, once for all series of that name */
    const char *description; /* (nullable): what the page's readout calls a series with no name */
    PfColour colour;
    unsigned style; /* PfSeriesStyle flags */
    GArray *points; /* PfPoint; a line's are in order of x, and layout thins them to the pixels */
} PfSeries;

typedef struct {
    PfChart chart;
    PfAxis x, y;
    GPtrArray *series;     /* PfSeries, painted in order */
    double height;         /* of the plotting area in CSS pixels; 0 suits it to the width */
    gboolean hides_legend; /* for small multiples whose legend stands elsewhere */
} PfPlot;

PfPlot *pf_plot_new(PfArena *arena, const char *title);
PfSeries *pf_plot_add_series(PfPlot *self, const char *name, PfColour colour, unsigned style);

gboolean pf_series_has_line(const PfSeries *self);

/* Returns: the new point, valid until the next one is added. */
PfPoint *pf_series_add(PfSeries *self, double x, double y);
