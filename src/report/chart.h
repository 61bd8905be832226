/* What all chart descriptions share. A description says what to show and knows no pixels: chart/
 * lays it out. Strings follow the rule in document.h; a double that may be absent starts as NaN. */
#pragma once

#include "report/colour.h"
#include "report/text.h"

typedef enum {
    PF_CHART_PLOT,     /* report/plot.h */
    PF_CHART_BARS,     /* report/bars.h */
    PF_CHART_HEAT_MAP, /* report/heat_map.h */
    PF_CHART_GRAPH,    /* report/graph.h */
    PF_CHART_FLAME,    /* report/flame.h */
} PfChartType;

/* A legend entry. */
typedef struct {
    const char *label;
    PfColour colour;
} PfLegendEntry;

/* The first member of every description. Title and caption are set by the outputs, around the
 * picture; together they are also its text alternative. */
typedef struct {
    PfChartType type;
    PfArena *arena;
    const char *title;
    const char *tooltip; /* (nullable): the whole name, if the title is a shortened one */
    PfText *caption;     /* (nullable): one line on how to read it */
    GArray *legend;      /* PfLegendEntry; a plot adds its named series to these */
} PfChart;

typedef enum {
    PF_SCALE_LINEAR,
    PF_SCALE_LOG,
    PF_SCALE_NINES, /* values are percentiles below 100; 90, 99 and 99.9 are evenly spaced */
    PF_SCALE_DATE,  /* values are seconds since 1970, shown in UTC */
} PfScale;

typedef struct {
    double value;
    const char *label;
} PfTick;

/* A line across the chart at @from, or a shaded stretch if @to is given too. */
typedef struct {
    double from, to;
    const char *label; /* (nullable) */
    PfColour colour;
} PfGuide;

typedef struct {
    PfArena *arena;
    const char *title; /* (nullable): without the unit */
    const char *unit;  /* (nullable): of the values; layout shows them in a fitting multiple */
    PfScale scale;
    double min, max;        /* NaN fits the data; what lies outside is marked at the edge */
    gboolean includes_zero; /* the range reaches zero, and a line is drawn there */
    gboolean whole_numbers; /* no tick falls between two integers */
    GArray *ticks;  /* PfTick; if any, they replace the automatic ones, thinned out to fit */
    GArray *guides; /* PfGuide; they do not widen the range */
} PfAxis;

void pf_chart_init(PfChart *self, PfArena *arena, PfChartType type, const char *title);
void pf_chart_add_legend(PfChart *self, const char *label, PfColour colour);

void pf_axis_init(PfAxis *self, PfArena *arena);
void pf_axis_add_tick(PfAxis *self, double value, const char *label);
void pf_axis_add_guide(PfAxis *self, double from, double to, const char *label, PfColour colour);
