/* Labelled rows along one horizontal axis: bars, stacked bars, and estimates with intervals. */
#pragma once

#include "report/chart.h"
#include "report/facets.h"

typedef struct {
    double length; /* positive segments stack to the right of zero, negative ones to the left */
    PfColour colour;
    const char *label;   /* (nullable): written inside if it fits */
    const char *tooltip; /* (nullable) */
} PfSegment;

typedef struct {
    PfArena *arena;
    const char *group;   /* (nullable): a heading above each run of rows that share it */
    const char *label;   /* loses its middle if it is too long */
    const char *detail;  /* (nullable): muted, after the label */
    const char *tooltip; /* (nullable) */
    GArray *segments;    /* PfSegment */
    double estimate;     /* a dot */
    double low, high;    /* a whisker */
    GArray *replicates;  /* double: small dots behind the estimate */
    PfColour colour;     /* of the dots and the whisker */
    const char *figure;  /* (nullable): right-aligned in a column after the axis */
    const char *remark;  /* (nullable): a word or two in the last column */
    PfColour remark_colour;
    PfFacets facets; /* only for what the label, detail, group and tooltip do not name */
} PfBar;

typedef struct {
    PfChart chart;
    PfAxis axis;
    GPtrArray *rows; /* PfBar, from the top */
} PfBars;

PfBars *pf_bars_new(PfArena *arena, const char *title);
PfBar *pf_bars_add(PfBars *self, const char *label);

/* Returns: the new segment, valid until the next one is added. */
PfSegment *pf_bar_add_segment(PfBar *self, double length, PfColour colour);
