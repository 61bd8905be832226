/* A grid of cells shaded by value, with a key to the shades. */
#pragma once

#include "report/chart.h"

typedef struct {
    const char *label;
    const char *tooltip; /* (nullable) */
} PfHeatLabel;

typedef struct {
    double value;        /* NaN leaves the cell empty */
    const char *label;   /* (nullable): written inside if all labels fit */
    const char *tooltip; /* (nullable) */
} PfHeatCell;

typedef struct {
    PfChart chart;
    const char *row_title, *column_title; /* (nullable) */
    const char *value_title, *unit;       /* (nullable): for the key */
    size_t row_count, column_count;
    PfHeatLabel *rows, *columns; /* the caller fills them in; columns' labels are thinned to fit */
    PfHeatCell *cells;
} PfHeatMap;

PfHeatMap *pf_heat_map_new(PfArena *arena, const char *title, size_t row_count,
                           size_t column_count);
PfHeatCell *pf_heat_map_cell(const PfHeatMap *self, size_t row, size_t column);
