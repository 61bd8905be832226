/* Ratios of durations in words, figures and table cells. */
#pragma once

#include "report/forest.h"
#include "report/heat_map.h"
#include "report/table.h"

/* "+12.3%" and "1.12×" for a ratio of 1.123. */
PfFigure pf_ratio_in_percent(double ratio);
PfFigure pf_ratio_as_factor(double ratio);
PfFigure pf_overhead_figure(double percent);

/* Returns: "beyond noise" or "within noise"; NULL if @ratio has no interval. */
const char *pf_ratio_word(PfEstimate ratio);

/* Each appends a cell: the ratio, in bold if it is beyond noise, or its interval. */
void pf_cell_ratio(PfTableRow *row, PfEstimate ratio, PfSpelling spell);
void pf_cell_interval(PfTableRow *row, PfEstimate ratio, PfSpelling spell);

/* Labels a @cell that shows the @ratio of @name as @figure: in brackets if it is within noise. */
void pf_heat_cell_label(PfHeatCell *cell, PfArena *arena, const char *name, PfEstimate ratio,
                        PfFigure figure);
