/* Charts that between them use every field of the descriptions. */
#pragma once

#include "report/chart.h"

/* Returns: (transfer none): PfChart, owned by @arena, with ordinary data and long names. */
GPtrArray *pf_sample_charts(PfArena *arena);

/* Returns: (transfer none): a chart of each type whose only values are @a and @b. */
GPtrArray *pf_sample_charts_of(PfArena *arena, PfScale scale, double a, double b);
