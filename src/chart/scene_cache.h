/* Turns chart descriptions into scenes and keeps them, so that every output paints the same one.
 * Any thread may call it. */
#pragma once

#include "chart/theme.h"
#include "chart/typesetter.h"
#include "report/chart.h"

#include <libxml/tree.h>

/* The width of the text on the page and on paper, and the gap between a grid's columns. */
#define PF_CONTENT_WIDTH 680.0
#define PF_GRID_GAP 20.0

/* Of the chart beside a finding's facts. */
#define PF_FINDING_CHART_WIDTH 340.0

typedef struct PfSceneCache PfSceneCache;
typedef struct PfScene PfScene;

/* @theme must outlive the cache. Returns: (transfer full) (nullable): see pf_typesetter_new. */
PfSceneCache *pf_scene_cache_new(const PfTheme *theme, GError **error);
void pf_scene_cache_free(PfSceneCache *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfSceneCache, pf_scene_cache_free)

const PfTheme *pf_scene_cache_theme(const PfSceneCache *self);
PfTypesetter *pf_scene_cache_typesetter(const PfSceneCache *self);

/* Returns: (transfer none): @chart laid out @width CSS pixels wide, without title and caption. */
const PfScene *pf_scene_cache_get(PfSceneCache *self, const PfChart *chart, double width);

double pf_scene_width(const PfScene *scene);
double pf_scene_height(const PfScene *scene);

/* Paints @scene in the light colours at @cr's origin, one user unit to a CSS pixel. */
void pf_scene_cache_paint_cairo(PfSceneCache *self, const PfScene *scene, cairo_t *cr);

/* Appends @scene to @parent as an <svg> that needs no style sheet and has no ids. Colours are the
 * light ones, as presentation attributes; the classes f-ROLE (fill) and s-ROLE (stroke) let a style
 * sheet replace them. Tooltips are <title>s. Groups carry what the page's script needs, as
 * templates/script/README.md lists. Returns: the <svg>. */
xmlNode *pf_scene_cache_paint_svg(PfSceneCache *self, const PfScene *scene, xmlNode *parent);
