/* A layout fills an empty scene with one type of chart and sets the scene's height. */
#pragma once

#include "chart/scene.h"
#include "report/chart.h"

#define PF_FONT_SMALL ((PfFont){.size = 10.5}) /* ticks, and labels among the data */
#define PF_FONT_TITLE ((PfFont){.size = 11})   /* axis titles and legends */
#define PF_FONT_LABEL ((PfFont){.size = 11.5}) /* rows */

/* The height of a line of any of these. */
#define PF_LINE_HEIGHT 16.0

void pf_lay_out_plot(PfScene *scene, const PfChart *chart);
void pf_lay_out_bars(PfScene *scene, const PfChart *chart);
void pf_lay_out_flame(PfScene *scene, const PfChart *chart);
void pf_lay_out_heat_map(PfScene *scene, const PfChart *chart);
void pf_lay_out_graph(PfScene *scene, const PfChart *chart);
