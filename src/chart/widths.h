/* The widths at which charts are laid out, in CSS pixels. All outputs use the same ones, so that
 * they can share each scene. */
#pragma once

/* Of the text, on the page and on paper. */
#define PF_CONTENT_WIDTH 680.0
/* Of the chart beside a finding's facts. */
#define PF_FINDING_CHART_WIDTH 340.0

#define PF_GRID_GAP 20.0
#define PF_CARD_PADDING 14.0

static inline double pf_grid_column_width(double grid_width, unsigned columns)
{
    return (grid_width - (columns - 1) * PF_GRID_GAP) / columns;
}
