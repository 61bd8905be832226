/* The values that the page shows to a reader who points at a plot. */
#pragma once

#include "chart/theme.h"
#include "report/plot.h"

/* Returns: (transfer full) (nullable): a table of printable fields, with tabs between fields and
 * newlines between rows; NULL for a scatter plot, whose dots speak for themselves.
 *
 * Two fields come before those of the series. The first three rows hold each series' name (after
 * the x axis' title), what to call it if it has none, and its colour's role. Each further row is a
 * place to stop at: its share of the x axis in thousandths, its x in words, and the series' values
 * there. A value is "-" if there is none, empty if it is as in the row above, and starts with "="
 * if it is a point's own description. The number of stops suits @width; where points are denser
 * than that, the highest are kept. */
char *pf_plot_readout(const PfPlot *plot, const PfTheme *theme, double width);
