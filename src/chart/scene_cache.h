/* Turns chart descriptions into scenes and keeps them, so that every output paints the same one.
 * Any thread may call it. */
#pragma once

#include "chart/scene.h"
#include "chart/widths.h"
#include "report/chart.h"

typedef struct PfSceneCache PfSceneCache;

/* @theme must outlive the cache. Returns: (transfer full) (nullable): see pf_typesetter_new. */
PfSceneCache *pf_scene_cache_new(const PfTheme *theme, GError **error);
void pf_scene_cache_free(PfSceneCache *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfSceneCache, pf_scene_cache_free)

const PfTheme *pf_scene_cache_theme(const PfSceneCache *self);
PfTypesetter *pf_scene_cache_typesetter(const PfSceneCache *self);

/* Returns: (transfer none): @chart laid out @width CSS pixels wide, without title and caption. */
const PfScene *pf_scene_cache_get(PfSceneCache *self, const PfChart *chart, double width);
