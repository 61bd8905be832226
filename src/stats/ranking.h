/* Picks the few things worth showing out of many. */
#pragma once

#include <glib.h>

/* Returns: (transfer full): the guint indexes of the @limit highest of @count @scores that are
 * above @floor, highest first; ties keep their order. */
GArray *pf_highest(const double *scores, guint count, double floor, size_t limit);

static inline guint pf_index_at(const GArray *indexes, guint position)
{
    return g_array_index(indexes, guint, position);
}
