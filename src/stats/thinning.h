/* Thins a long series for drawing, without losing a peak or a trough. */
#pragma once

#include <glib.h>

/* Cuts @count values, which lie @stride bytes apart, into up to @stretches of equal length.
 * Returns: (transfer full): the guint indexes of each one's lowest and highest value, ascending. */
GArray *pf_thin(const double *values, size_t stride, size_t count, size_t stretches);
