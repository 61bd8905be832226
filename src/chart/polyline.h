/* Lines as arrays of PfPosition in pixels, in order of x. A y of NaN is a gap. */
#pragma once

#include "chart/scene.h"

/* Returns: (transfer full): @line with the highest and the lowest point of each pixel column, and
 * those that join a column to a distant one. A gap inside one column closes. */
GArray *pf_polyline_thin(const GArray *line);

/* Returns: (transfer full): @line without the points that make no visible bend in it. */
GArray *pf_polyline_simplify(const GArray *line);

/* Returns: (transfer full): @line with a corner that holds each y until the next x. */
GArray *pf_polyline_steps(const GArray *line);

/* Shortens the segment to its part inside @box. Returns: FALSE if it has none. */
gboolean pf_clip_segment(PfPosition *from, PfPosition *to, PfBox box);
