#include "stats/thinning.h"

static inline double value_at(const double *values, size_t stride, size_t index)
{
    return *(const double *)((const char *)values + index * stride);
}

/* A level stretch keeps both its ends. */
static void add_extremes(GArray *kept, const double *values, size_t stride, guint first, guint end)
{
    guint lowest = first;
    guint highest = end - 1;
    double low = value_at(values, stride, lowest);
    double high = value_at(values, stride, highest);

    for (guint i = first; i < end; i++) {
        double value = value_at(values, stride, i);

        if (value < low) {
            low = value;
            lowest = i;
        }
        if (value > high) {
            high = value;
            highest = i;
        }
    }

    const guint in_order[] = {MIN(lowest, highest), MAX(lowest, highest)};
    g_array_append_vals(kept, in_order, lowest == highest ? 1 : 2);
}

GArray *pf_thin(const double *values, size_t stride, size_t count, size_t stretches)
{
    GArray *kept = g_array_new(FALSE, FALSE, sizeof(guint));

    stretches = MIN(stretches, count);
    for (size_t i = 0; i < stretches; i++)
        add_extremes(kept, values, stride, i * count / stretches, (i + 1) * count / stretches);
    return kept;
}
