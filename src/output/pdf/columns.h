/* How a table's columns share the width of the page. */
#pragma once

#include "output/pdf/prose.h"
#include "report/table.h"

#define PF_SWATCH_ROOM 13.0

typedef struct {
    guint index;     /* among the table's columns */
    double x, width; /* of the text, without padding */
} PfColumnWidth;

typedef struct {
    double font_size;
    double padding;  /* on each side of a cell */
    GArray *columns; /* PfColumnWidth */
    guint end;       /* the index of the first column for which there was no room */
} PfColumnPlan;

/* Fits the first column of @table and as many as possible of those from index @from on. */
PfColumnPlan pf_plan_columns(PfFlow *flow, const PfTable *table, guint from);

PfProseStyle pf_header_style(const PfColumnPlan *plan);
PfProseStyle pf_cell_style(const PfColumnPlan *plan, const PfCell *cell);

/* Returns: the room that the indent and swatch of @cell take before its text. */
double pf_cell_lead(const PfCell *cell);
