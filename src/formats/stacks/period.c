#include "formats/stacks/period.h"

#include <math.h>

#define LEAST_STACKS_OF_ONE_SAMPLE 5

/* Returns: the smallest of the @weights, if several have it, one has its double, and all are its
 * multiples; otherwise NaN. */
static double find_period(const double *weights, guint count)
{
    double period = INFINITY;
    guint singles = 0;
    guint doubles = 0;

    for (guint i = 0; i < count; i++) {
        if (weights[i] > 0)
            period = MIN(period, weights[i]);
    }
    for (guint i = 0; i < count; i++) {
        if (weights[i] > 0 && fmod(weights[i], period) != 0)
            return NAN;
        singles += weights[i] == period;
        doubles += weights[i] == 2 * period;
    }
    return singles >= LEAST_STACKS_OF_ONE_SAMPLE && doubles > 0 ? period : NAN;
}

void pf_count_samples_by_period(PfCallRun *run)
{
    PfCallColumn *column = &g_array_index(run->columns, PfCallColumn, 0);
    if (column->stored == NULL || column->sample_counts != NULL)
        return;

    double period = find_period(column->stored, run->node_count);
    if (isnan(period))
        return;
    column->sample_counts = pf_arena_own(run->arena, g_new(double, run->node_count), g_free);
    for (guint node = 0; node < run->node_count; node++)
        column->sample_counts[node] = column->stored[node] / period;
}
