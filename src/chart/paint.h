/* The two painters of a scene, and what they share with the outputs that use Cairo. */
#pragma once

#include "chart/scene.h"

#include <libxml/tree.h>

#define PF_POINTS_PER_PIXEL 0.75

/* Paints @scene in the light colours at @cr's origin, one user unit to a CSS pixel. */
void pf_paint_cairo(const PfScene *scene, cairo_t *cr);

/* Appends @scene to @parent as an <svg> that needs no style sheet and has no ids. Colours are the
 * light ones, as presentation attributes; the classes f-ROLE (fill) and s-ROLE (stroke) let a style
 * sheet replace them. Tooltips are <title>s. Groups carry what the page's script needs, as
 * templates/script/README.md lists. Returns: the <svg>. */
xmlNode *pf_paint_svg(const PfScene *scene, xmlNode *parent);

/* Makes @box the path of @cr, with corners of up to @radius. */
void pf_trace_rectangle(cairo_t *cr, PfBox box, double radius);

/* A cairo_write_func_t that appends to the GByteArray @bytes. */
cairo_status_t pf_append_bytes(void *bytes, const unsigned char *data, unsigned length);
