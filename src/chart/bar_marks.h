/* What one row of a bar chart shows along the axis. */
#pragma once

#include "chart/ruler.h"
#include "chart/scene.h"
#include "report/bars.h"

void pf_ruler_include_bar(PfRuler *ruler, const PfBar *bar);

/* Draws the segments, replicates, whisker and estimate along the middle of @track. */
void pf_draw_bar(PfScene *scene, const PfRuler *ruler, const PfChart *chart, const PfBar *bar,
                 PfBox track);

/* Returns: the row's figure, interval and remark as one printable line, owned by the scene. */
const char *pf_describe_bar(PfScene *scene, const PfRuler *ruler, const PfBar *bar);
